"""Failing cases, drawn for a terminal and for a page."""

from functools import lru_cache
from html import escape
from math import isqrt
from typing import Any

from autograder.portable.checks import Run, brief
from autograder.portable.paper import Drawing
from problem_bank.figures import (
    Figure,
    Label,
    Link,
    Node,
    Shape,
    Storyboard,
    Trace,
    fit,
    graph_figure,
    text_width,
    to_svg,
    trace_player,
)
from problem_bank.figures.shapes import Mark
from problem_bank.figures.topics import sudoku_figure

from .evidence import questions
from .harness import QUESTIONS_KEPT, Case, Rule, relation
from .harness_watcher import MOST_VARIABLES_WATCHED, domain_text
from .test_solver import broken_rule

MOST_VARIABLES_DRAWN = 8
LEGEND: dict[Mark, str] = {"active": "asked about", "wrong": "a conflict", "done": "assigned"}
DOMAINS_LEGEND = {"done": "assigned", "wrong": "no value is left"}


def _name(label: Any) -> str:
    return label if isinstance(label, str) and label else repr(label)


def _values(values: list[Any]) -> str:
    return "{" + ", ".join(map(_name, values)) + "}"


def _rule(rule: Rule) -> str:
    x, sign, y = rule
    if type(sign) is str:
        return f"{_name(x)} {sign} {_name(y)}"
    return f"({_name(x)}, {_name(y)}) is none of {_values(sign)}"


def _text(case: Case) -> str:
    if "story" in case or len(case["domains"]) > MOST_VARIABLES_DRAWN:
        return str(case.get("story", f"{len(case['domains'])} variables: too many to draw."))
    width = max((len(_name(x)) for x in case["domains"]), default=0)
    lines = [
        f"{_name(x):{width}} in {_values(values):16} "
        + ",  ".join(_rule(rule) for rule in case["rules"] if rule[0] == x)
        for x, values in case["domains"].items()
    ]
    return "\n".join(line.rstrip() for line in lines) or "No variables."


@lru_cache(200)
def _graph(nodes: tuple[tuple[str, str], ...], links: tuple[Link, ...], alt: str) -> Figure:
    texts = {str(place): name for place, (name, _) in enumerate(nodes)}
    notes = {str(place): note for place, (_, note) in enumerate(nodes)}
    return graph_figure(list(texts), links, alt, texts=texts, notes=notes, spacing=120)


def _ids(case: Case) -> dict[Any, str]:
    return {x: str(place) for place, x in enumerate(case["domains"])}


def _figure(case: Case) -> Figure | None:
    if "story" in case or not 0 < len(case["domains"]) <= MOST_VARIABLES_DRAWN:
        return None
    ids = _ids(case)
    nodes = tuple((_name(x), _values(values)) for x, values in case["domains"].items())
    links = tuple(
        Link(ids[x], ids[y], _rule((x, sign, y)) if type(sign) is str else "", arrow=False)
        for x, sign, y in case["rules"]
    )
    return _graph(nodes, links, _text(case))


def _steps(title: str, run: Run, *, ends_in_solution: bool) -> Trace:
    """Trace the first calls to `allows`, and then the answer."""
    ids, story = _ids(run.case), Storyboard()
    rules = {(rule[0], rule[2]): rule for rule in run.case["rules"]}
    asked = questions(run)[:QUESTIONS_KEPT]
    for (x, a), (y, b) in asked:
        if (x, y) not in rules:
            x, a, y, b = y, b, x, a
        fits = relation(rules[x, y])(a, b)
        story.marks = {} if fits else {f"{ids[x]}>{ids[y]}": "wrong"}
        pair = f"{_name(x)} = {_name(a)} and {_name(y)} = {_name(b)}"
        story.step(f"Are {pair} allowed together? {'Yes' if fits else 'No'}.", {}, ids[x], ids[y])
    story.marks = {}
    if ends_in_solution and run.returned and type(run.answer) is dict:
        _mark_solution(story, run)
    ending = f"It returns {run.outcome()}." if run.returned else str(run.why_no_answer())
    story.step("Later questions are not shown. " * (len(asked) == QUESTIONS_KEPT) + ending)
    return story.trace(title, LEGEND)


def _mark_solution(story: Storyboard, run: Run) -> None:
    ids, domains = _ids(run.case), run.case["domains"]
    given = [x for x in domains if x in run.answer and run.answer[x] in domains[x]]
    for x in given:
        story.marks[ids[x]] = "done"
        story.texts[f"{ids[x]}.note"] = _name(run.answer[x])
    if len(given) == len(domains) and (rule := broken_rule(run)):
        story.marks[f"{ids[rule[0]]}>{ids[rule[2]]}"] = "wrong"


def _with_steps(run: Run, right: Run, call: str) -> Drawing:
    text = "\n".join(filter(None, [_text(run.case), call]))
    html = ""
    if figure := _figure(run.case):
        runs = [("Your code", run), ("A correct solver", right)]
        traces = [_steps(title, each, ends_in_solution=not call) for title, each in runs]
        html = f"<pre>{escape(text)}</pre>{trace_player(traces, figure, start=-1)}"
    rows = [("returns", run.outcome(), right.outcome())]
    return Drawing(text, rows, html, _domains_figure(run.case, text), DOMAINS_LEGEND)


def _domains_figure(case: Case, alt: str) -> Figure | None:
    """Draw a row for each variable, with its domain, for the student's code to change."""
    if not 0 < len(case["domains"]) <= MOST_VARIABLES_WATCHED:
        return None
    shapes: list[Shape] = []
    for row, (x, values) in enumerate(case["domains"].items()):
        shapes.append(Node(str(row), 0, 26 * row, _name(x), "square", 22))
        note = domain_text(values)
        left = max(text_width(_name(each), 15) for each in case["domains"]) // 2 + 14
        shapes.append(Label(f"{row}.note", left, 26 * row, note, "start", 14, note.ljust(40)))
    return fit(shapes, alt)


def draw_search(run: Run, right: Run) -> Drawing:
    return _with_steps(run, right, "")


def draw_try(run: Run, right: Run) -> Drawing:
    case = run.case
    call = (
        f"{run.question}(csp, {case['variable']!r}, {case['value']!r}, {brief(case['given'], 300)})"
    )
    return _with_steps(run, right, call)


def _model_rows(run: Run) -> list[tuple[str, str, str]]:
    yours = brief(run.answer, 70) if run.returned else run.outcome()
    return [("variables", yours, brief(list(run.key["domains"]), 70))]


def draw_map(run: Run, right: Run) -> Drawing:
    regions, borders, colours = run.case["arguments"]
    text = f"regions = {brief(regions)}\nborders = {brief(borders, 400)}\ncolours = {colours}"
    rules = [(x, "!=", y) for n, (x, y) in enumerate(borders) if (y, x) not in borders[:n]]
    figure = _figure({"domains": dict.fromkeys(regions, colours), "rules": rules})
    html = f"<pre>{escape(text)}</pre>{to_svg(figure)}" if figure else ""
    return Drawing(text, _model_rows(run), html)


def draw_sudoku(run: Run, right: Run) -> Drawing:
    (grid,) = run.case["arguments"]
    box = isqrt(len(grid))
    starts = range(0, len(grid), box)

    def line(cells: Any) -> str:
        return " | ".join(" ".join(map(str, cells[at : at + box])) for at in starts)

    lines = ["   " + line(range(len(grid))).replace("|", " ")]
    for number, row in enumerate(grid):
        lines += ["   " + "-" * len(line(row))] * (number in starts)
        lines.append(f"{number}: {line([cell or '.' for cell in row])}")
    text = "\n".join(lines)
    figure = sudoku_figure([[str(cell or "") for cell in row] for row in grid])
    html = f"<p>A cell is (row, column), from (0, 0) at the top left.</p>{to_svg(figure)}"
    return Drawing(text, _model_rows(run), html)


def draw_shifts(run: Run, right: Run) -> Drawing:
    available, crew = run.case["arguments"]
    nights = [f"night {night}: {people}" for night, people in enumerate(available)]
    return Drawing("\n".join([f"crew = {crew}", *(nights or ["no nights"])]), _model_rows(run))
