"""A booklet as the plain data that the template lays out. No text is ever typst source."""

from collections import defaultdict

from problem_bank.figures import Figure, Frame, Trace, to_svg
from problem_bank.figures.shapes import text_width
from problem_bank.figures.svg import LOOKS
from problem_bank.parts import Essay, Part, Selection, Table
from problem_bank.problem import Block, Grid, Problem
from problem_bank.text import heading

from .answers import blank, filled, listed
from .booklet import Booklet, Question, Section, labelled_parts, part_of
from .form import Bubbles, Form, form_for
from .markup import marked_up, unbroken
from .sizes import BESIDE, Data, column_widths, question_height, statement_height

_ANSWERS = {"questions": blank, "key": listed, "solutions": filled}
TOO_TALL = 10_000  # points; JSON has no infinity


def content(booklet: Booklet, sections: tuple[Section, ...]) -> Data:
    """Return the template's data for `sections` alone, so that a paper's data holds no key."""
    numbered = list(enumerate(booklet.questions, booklet.first_number))
    has_form = booklet.form and "questions" in sections
    form = form_for(booklet) if has_form else {}
    return vars(booklet) | {
        "form": bool(form),
        "form_answers": [_on_form(label, bubbles) for label, bubbles in form.items()],
        "questions": [[str(n), _amount(question.points)] for n, question in numbered],
        "total": _amount(sum(question.points for question in booklet.questions)),
        "sections": [
            {
                "type": section,
                "questions": [_question(n, q, section, booklet, form) for n, q in numbered],
            }
            for section in sections
        ],
    }


def _on_form(label: str, bubbles: Bubbles) -> Data:
    steps = [3 + text_width(name, 7) for name in bubbles.names]
    return vars(bubbles) | {"label": label, "steps": steps}


def _against_form(label: str, form: Form) -> Data:
    """Say whether a part is read from its own boxes, and what its letters on the form mean."""
    boxes = {box: bubbles for box, bubbles in form.items() if part_of(box) == label}
    lists = defaultdict(list)
    for box, bubbles in boxes.items():
        if bubbles.is_lettered:
            lists[tuple(zip(bubbles.names, bubbles.values, strict=True))].append(box)
    return {
        "spot": None if boxes else label,
        "lists": [(", ".join(labels), options) for options, labels in lists.items()],
    }


def _amount(points: float) -> str:
    return f"{round(points, 2):g}"


def _question(
    number: int, question: Question, section: Section, booklet: Booklet, form: Form
) -> Data:
    problem = question.problem
    parts = [
        _part(label, part, question, section) | _against_form(label, form)
        for label, part in labelled_parts(number, problem)
    ]
    data: Data = {
        "number": str(number),
        "title": problem.title,
        "points": _amount(question.points),
        "parts": parts,
    }
    if section == "key":
        by_hand = any(isinstance(part, Essay) for part in problem.parts)
        model = _blocks(problem.solution, problem) if by_hand else []
        return data | {"source": heading(problem) if booklet.sources else "", "solution": model}
    data["statement"] = _blocks(problem.statement, problem)
    if section == "questions":
        data |= {"figure": problem.figure and _figure(problem.figure), "room": question.room}
    else:
        working = _blocks(_working(problem), problem)
        data |= {"figures": _solved_figures(problem), "solution": working}
    estimate = question_height if section == "questions" else statement_height
    must_measure = problem.markdown or any(part["lists"] for part in parts)
    return data | {"at-most": TOO_TALL if must_measure else min(TOO_TALL, estimate(data))}


def _part(label: str, part: Part, question: Question, section: Section) -> Data:
    problem, points = question.problem, part.points * question.scale
    answer = _ANSWERS[section](part)
    if "options" in answer:
        answer["options"] = [[name, marked_up(text, problem)] for name, text in answer["options"]]
    texts = part.texts if isinstance(part, Selection) else {}
    rubric = part.lettered_rubric() if isinstance(part, Essay) and section != "questions" else {}
    return {
        "label": label,
        "prompt": unbroken(part.prompt, problem),
        "points": _amount(points),
        "answer": answer,
        "worded": [(option, marked_up(text, problem)) for option, text in texts.items()],
        "rubric": [
            (letter, marked_up(item.text, problem), _amount(item.share * points))
            for letter, item in rubric.items()
        ],
    }


def _working(problem: Problem) -> tuple[Block, ...]:
    """Return the solution, without any table that only repeats a part with its keys written in."""
    tables = [part for part in problem.parts if isinstance(part, Table)]
    shown = [
        tuple(tuple(c if isinstance(c, str) else c.show(c.key) for c in row) for row in table.rows)
        for table in tables
    ]
    return tuple(b for b in problem.solution if isinstance(b, str) or b.rows not in shown)


def _blocks(blocks: tuple[Block, ...], problem: Problem) -> list[object]:
    return [unbroken(b, problem, inline=False) if isinstance(b, str) else _grid(b) for b in blocks]


def _grid(grid: Grid) -> Data:
    return vars(grid) | {"widths": column_widths([grid.columns, *grid.rows])}


def _figure(figure: Figure, frame: Frame | None = None) -> Data:
    return {
        "svg": to_svg(figure, frame),
        "width": figure.width,
        "height": figure.height,
        "alt": figure.alt,
        "beside": figure.width <= BESIDE,
        "caption": "",
        "legend": [],
    }


def _solved_figures(problem: Problem) -> list[Data]:
    """Draw the last frame of each trace that ends on a result, or else the plain figure."""
    traces = [
        trace
        for trace in problem.traces
        if trace.frames and (trace.figure or "active" not in trace.frames[-1].marks.values())
    ]
    endings = [_ending(t, figure) for t in traces if (figure := t.figure or problem.figure)]
    if problem.figure and all(trace.figure for trace in traces):
        return [_figure(problem.figure), *endings]
    return endings


def _ending(trace: Trace, figure: Figure) -> Data:
    last = trace.frames[-1]
    legend = [
        {"text": text, **LOOKS[mark]._asdict()}
        for mark, text in trace.legend.items()
        if mark in last.marks.values()
    ]
    return _figure(figure, last) | {"caption": trace.title, "legend": legend}
