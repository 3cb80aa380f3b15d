"""A problem's parts as form controls. `data-field` is a field's place among all the fields."""

import re
from collections.abc import Iterator
from html import escape
from itertools import count

from ..parts import AnyField, Choice, Number, Order, Selection, Table
from ..problem import Problem

TYPING = 'type="text" maxlength="40" autocomplete="off" autocapitalize="off" spellcheck="false"'


# What a prompt says about writing on paper makes no sense beside buttons.
PAPER_WORDING = re.compile(
    r" List its states, or write none\.| Answer none if there is none\.|, in the form \S+(?=\.$)"
)


def screen_prompt(prompt: str) -> str:
    """Return a prompt without its instructions for paper."""
    return PAPER_WORDING.sub("", prompt).replace("Write inf", "Type inf")


def form_html(problem: Problem) -> str:
    places = count()
    return "".join(
        f'<fieldset class="part">'
        f"<legend>{number}. {escape(screen_prompt(part.prompt))}</legend>"
        + (_table(part, places) if isinstance(part, Table) else _field(part, next(places)))
        + '<div class="feedback"></div></fieldset>'
        for number, part in enumerate(problem.parts, 1)
    )


def _table(table: Table, places: Iterator[int]) -> str:
    head = "".join(
        f'<th scope="col">{escape(column)}</th>' if column else "<td></td>"
        for column in table.columns
    )
    rows = []
    for row in table.rows:
        cells = (
            f'<td data-column="{escape(column)}">'
            f"{escape(cell) if isinstance(cell, str) else _field(cell, next(places), small=True)}"
            "</td>"
            for column, cell in zip(table.columns, row, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    wide = ' class="wide"' if len(table.columns) > 3 else ""
    return (
        f'<div class="scroll"><table{wide}><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def _field(cell: AnyField, place: int, *, small: bool = False) -> str:
    """Return a field's input. `small` is for a table's cell, with no prompt and little room."""
    label = f'aria-label="{escape(screen_prompt(cell.prompt))}"'
    group = f' role="group" {label}' if small else ""
    if isinstance(cell, Number):
        control, group = f'<input {TYPING} {label} aria-describedby="verdict-{place}">', ""
    elif isinstance(cell, Order):
        control = _order(cell, small)
    elif isinstance(cell, Choice) and small:
        options = "".join(
            f'<option value="{i}">{_wording(cell, option)}</option>'
            for i, option in enumerate(cell.options)
        )
        control = (
            f'<select {label} aria-describedby="verdict-{place}">'
            f'<option value="">…</option>{options}</select>'
        )
        group = ""
    else:
        assert isinstance(cell, Selection), "the site has no essays"
        control = _boxes(cell, place)
    verdict = f'<span class="verdict" id="verdict-{place}"></span>'
    return f'<div class="field" data-field="{place}"{group}>{control}{verdict}</div>'


def _wording(cell: Selection, option: str) -> str:
    return escape(f"{option}) {cell.texts[option]}" if option in cell.texts else option)


def _boxes(cell: Selection, place: int) -> str:
    choices = [(str(i), _wording(cell, option)) for i, option in enumerate(cell.options)]
    if not isinstance(cell, Choice):
        choices.append(("none", "<i>none</i>"))  # so that "nothing" differs from "not answered"
    sort = "radio" if isinstance(cell, Choice) else "checkbox"
    boxes = "".join(
        f'<label><input type="{sort}" name="field-{place}" value="{value}"><span>{text}</span>'
        "</label>"
        for value, text in choices
    )
    return f'<div class="options{" worded" * bool(cell.texts)}">{boxes}</div>'


def _order(cell: Order, small: bool) -> str:
    adders = "".join(
        f'<button type="button" data-add="{i}" aria-label="Add {_wording(cell, option)}">'
        f"{_wording(cell, option)}</button>"
        for i, option in enumerate(cell.options)
    )
    opener = '<button type="button" class="opener">Edit</button>' * small
    return (
        f'<div class="built"><span class="sequence" aria-live="polite"></span>{opener}</div>'
        f'<div class="options palette">{adders}'
        '<button type="button" data-add="none"><i>none</i></button></div>'
    )
