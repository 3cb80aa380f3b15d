"""How each type of part is laid out: as a place to answer, or with its key written in."""

from problem_bank.notation import decimal_places, exact, show_decimal, show_list
from problem_bank.parts import (
    AnyField,
    Choice,
    Essay,
    Number,
    Order,
    Part,
    Selection,
    Table,
    Ticks,
    fields_of,
)

from .form import tick_values
from .sizes import Data, column_widths

MAX_BOXES = 30  # more options than this are written in, not ticked
MAX_ACROSS = 14  # rows of numbers that fit across the page as columns
MAX_INLINE = 24  # characters in an option that can share a line with others
LINE = 42  # handwritten characters


def blank(part: Part) -> Data:
    """Describe the space for a student's answer. It must not depend on the key."""
    if isinstance(part, Table):
        return _blank_table(part)
    if isinstance(part, Number):
        return {"type": "number"}
    if isinstance(part, Essay):
        return {"type": "lines", "lines": part.lines}
    if isinstance(part, Order) or len(part.options) > MAX_BOXES:
        longest = 1.5 * sum(len(option) + 2 for option in part.options)
        lines = min(3 if part.on_figure else 5, 1 + int(longest) // LINE)
        hints = [] if part.on_figure else [f"Write {_hint(part)}."]
        return {"type": "lines", "lines": lines, "hints": hints}
    stacked = any(len(text) > MAX_INLINE for text in part.texts.values())
    options = [[option, part.texts.get(option, "")] for option in tick_values(part)]
    return {"type": part.type, "options": options, "stacked": stacked}


def filled(part: Part) -> Data:
    """Describe the part with its key written in."""
    if not isinstance(part, Table):
        return {"type": "key", "text": marking_key(part)}
    rows = _rows(part)
    texts = [[c if isinstance(c, str) else marking_key(c) for c in row] for row in rows]
    given = [[isinstance(cell, str) for cell in row] for row in rows]
    return {"type": "table", "rows": texts, "given": given, "widths": column_widths(texts)}


def listed(part: Part) -> Data:
    """Describe the part's keys as a list. Those of a table are numbered as its boxes are."""
    keys = [marking_key(cell) for cell in fields_of(part)]
    return {"type": "list", "numbered": isinstance(part, Table), "keys": keys}


def marking_key(cell: AnyField) -> str:
    """Return every right answer, with a decimal beside a fraction, and the tolerance."""
    if isinstance(cell, Essay):
        return "Mark this by hand."
    text = "\u2002or\u2002".join(cell.shown_keys())
    if not isinstance(cell, Number) or "inf" in cell.key:
        return text
    places = decimal_places(cell.key)
    if "/" in text and not cell.also:
        text += " ≈ " + cell.show(str(round(exact(cell.key), places)))
    return f"{text} (±{show_decimal(cell.tolerance, places + 4)})" if cell.tolerance else text


def _hint(cell: Selection) -> str:
    how = {"choice": "one of", "ticks": "any of", "order": "in order, from"}
    assert isinstance(cell, Choice | Ticks | Order)
    options = (f"{o} ({cell.texts[o]})" if o in cell.texts else o for o in cell.options)
    return f"{how[cell.type]} {show_list(options)}"


def _is_ticked(cell: AnyField) -> bool:
    return isinstance(cell, Choice) and len(cell.options) <= 3 and not cell.texts


def _column_hints(table: Table) -> list[str]:
    """Say what may be written in the cells that show no options of their own."""
    cells = fields_of(table)
    places: dict[str, list[str]] = {}
    for place, cell in enumerate(cells, 1):
        if isinstance(cell, Selection) and not (_is_ticked(cell) or cell.on_figure):
            places.setdefault(_hint(cell), []).append(str(place))
    if len(places) == 1:
        return [f"Write {hint}." for hint in places]
    return [f"In {_boxes(numbers)}, write {hint}." for hint, numbers in places.items()]


def _boxes(numbers: list[str]) -> str:
    *others, last = numbers
    return f"boxes {show_list(others)} and {last}" if others else f"box {last}"


def _rows(table: Table) -> list[tuple[str | AnyField, ...]]:
    rows = [table.columns, *table.rows]
    return list(zip(*rows, strict=True)) if _reads_across(table) else rows


def _blank_table(table: Table) -> Data:
    places = {cell.id: place for place, cell in enumerate(fields_of(table), 1)}

    def shown(cell: str | AnyField) -> str | Data:
        if isinstance(cell, str):
            return cell
        options = cell.options if isinstance(cell, Choice) and _is_ticked(cell) else ()
        return {"place": str(places[cell.id]), "options": options}

    rows = _rows(table)
    return {
        "type": "table",
        "widths": [_width(column) for column in zip(*rows, strict=True)],
        "rows": [[shown(cell) for cell in row] for row in rows],
        "hints": _column_hints(table),
    }


def _reads_across(table: Table) -> bool:
    """Return whether the table is a tall list of numbers, which is shorter if turned sideways."""
    return len(table.columns) <= len(table.rows) <= MAX_ACROSS and all(
        isinstance(name, str) and len(name) <= 8 and all(isinstance(c, Number) for c in rest)
        for name, *rest in table.rows
    )


def _width(column: tuple[str | AnyField, ...]) -> str:
    fields = [cell for cell in column if not isinstance(cell, str)]
    if not fields:
        return "text"
    if all(isinstance(cell, Number) for cell in fields):
        return "number"
    return "ticked" if all(map(_is_ticked, fields)) else "written"
