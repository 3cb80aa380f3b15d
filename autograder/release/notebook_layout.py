"""Lays the handout, the stubs and the checks out as a notebook."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from autograder.course.assignment import Assignment
from autograder.course.package import student_sources
from autograder.intake.notebooks.answers import Notebook
from autograder.intake.notebooks.cells import Cell
from autograder.intake.notebooks.modules import in_running_order
from autograder.intake.notebooks.opening import opening, outside_the_package
from autograder.intake.notebooks.statements import Statement

from .handout import handout
from .sections import RUBRIC, markdown_blocks

Json = dict[str, Any]

_HOW = """\
**This is the notebook edition.** Wherever the text speaks of writing in a file, write in the cell
under that question instead, and hand in `{name}.ipynb`{sheet}.

- Run the next cell first. Then, for each question, run your answer and the `check` cell under it.
- Add what cells you like, for helpers, imports and experiments. Grading runs your answers and what
  they need, and nothing else.
- Commands such as `python -m pytest` read the saved notebook. In a cell, put `!` before them.
- Keep the notebook in this folder, beside `{name}/` and `_arad/`. It needs Python 3.11 or later."""

_LAST = """\
## Before you hand in

A kernel remembers cells that you have since changed or deleted. Save the notebook, then run this
cell: it marks the file itself, as grading will."""

TRY_IT = "**Try it.**"  # how the paragraph before an example begins

_CHECKS = "from _arad.notebook import check, check_saved"


def notebook_text(assignment: Assignment) -> str:
    """Return the handout as the notebook edition words it."""
    return _without_files_to_edit(handout(assignment, notebook=True))


def notebook_document(assignment: Assignment, *, solved: bool = False) -> Json:
    sections = list(_sections(_with_jupyter_links(notebook_text(assignment))))
    sheet = " and `answers.txt`" if assignment.written else ""
    start = [
        cell("markdown", "how", _HOW.format(name=assignment.name, sheet=sheet)),
        cell("code", "opening", f"{opening(assignment)}\n{_CHECKS}".strip()),
    ]
    placed = {question for _, question in sections}
    sections += [(f"## {r.title}", r.name) for r in assignment.rubrics if r.name not in placed]
    answers = _answers(assignment, [question for _, question in sections], solved)
    cells = []
    for number, (text, question) in enumerate(sections):
        examples: list[Json] = []
        if question in answers:
            text, examples = _example_cells(assignment, text, question)
        cells.append(cell("markdown", f"text-{number}", text))
        cells += start if number == 0 else []
        if question in answers:
            cells.append(cell("code", answer_id(question), answers.pop(question)))
            cells.append(cell("code", check_id(question), f'check("{question}")'))
            cells += examples
    cells += [cell("markdown", "last", _LAST), cell("code", "saved", "check_saved()")]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def answer_id(question: str) -> str:
    return f"answer-{question}"


def check_id(question: str) -> str:
    return f"check-{question}"


def cell(kind: str, name: str, source: str) -> Json:
    made = {"cell_type": kind, "id": name, "metadata": {}, "source": source}
    return made | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def dumps(document: Json) -> str:
    cells = [
        each | {"id": cell_id(each["id"]), "source": each["source"].splitlines(keepends=True)}
        for each in document["cells"]
    ]
    return json.dumps(document | {"cells": cells}, indent=1, sort_keys=True) + "\n"


def cell_id(name: str) -> str:
    """Jupyter and nbgrader take only ASCII in an ID, and Jupyter only 64 characters."""
    return re.sub(r"[^\w-]", lambda found: f"{ord(found[0]):x}", name, flags=re.ASCII)[:64]


def _without_files_to_edit(text: str) -> str:
    for (_, lead, _), (_, table, _) in pairwise(markdown_blocks(text, "p", "table")):
        if text[lead].startswith("Write your answers in ") and text[table].startswith("| file |"):
            return text[: lead.start] + text[table.stop :]
    return text


def _with_jupyter_links(text: str) -> str:
    """Mend the links to headings. Jupyter's anchors keep their capitals, and GitHub's do not."""
    for _, place, _ in list(markdown_blocks(text, "h2", "h3")):
        anchor = "-".join(text[place].lstrip("#").split())
        text = text.replace(f"](#{anchor.lower()})", f"](#{anchor})")
    return text


def _example_cells(assignment: Assignment, text: str, question: str) -> tuple[str, list[Json]]:
    """Take the example to try out of a question's text, and return it as cells that can be run."""
    for (_, lead, _), (tag, place, code) in pairwise(markdown_blocks(text, "p", "code")):
        if text[lead].startswith(TRY_IT) and tag == "code":
            example = cell("code", f"example-{question}", _without_answers(assignment, code))
            example["metadata"]["tags"] = ["raises-exception"]  # "Run All" goes on past a stub
            cells = [cell("markdown", f"try-{question}", text[lead].strip()), example]
            return text[: lead.start] + text[place.stop :].lstrip("\n"), cells
    return text, []


def _without_answers(assignment: Assignment, code: str) -> str:
    """Stop `code` from importing the answers, because the notebook's own cells define them."""
    questions = {rubric.name for rubric in assignment.rubrics}

    def shortened(line: re.Match[str]) -> str:
        given = [name for name in line[2].split(", ") if name not in questions]
        return f"{line[1]}{', '.join(given)}\n" if given else ""

    pattern = rf"(?m)^(from {assignment.name}\b\S* import )(\w.*)\n"
    return re.sub(pattern, shortened, code).strip()


def _sections(text: str) -> Iterator[tuple[str, str | None]]:
    """Split the handout into pieces, each with the question whose rubric ends it, if any."""
    cuts: dict[int, str | None] = {len(text): None}
    for tag, place, _ in markdown_blocks(text, "h2", "table"):
        if tag == "h2":
            cuts.setdefault(place.start, None)
        elif text[place].startswith(RUBRIC):
            cuts[place.stop] = text[place].split("`")[1]
    start = 0
    for end in sorted(cuts):
        if piece := text[start:end].strip():
            yield piece, cuts[end]
        start = end


def _answers(assignment: Assignment, order: list[str | None], solved: bool) -> dict[str, str]:
    """Make each question's cell. A solved cell also has the helpers that no earlier cell has."""
    sources = student_sources(assignment, solved=solved)
    names = [rubric.name for rubric in assignment.rubrics]
    cells = [Cell(name, outside_the_package(assignment, text)) for name, text in sources.items()]
    reference = Notebook(cells, names, "")
    above: set[Statement] = set()
    given = opening(assignment).split("\n")
    answers = {}
    for question in sorted(names, key=order.index):
        statements = [
            each
            for each in in_running_order(reference.answer(question))
            if question in each.binds or (solved and each not in above and each.text not in given)
        ]
        above.update(statements)
        imports = "\n".join(each.text for each in statements if each.kind == "import")
        rest = [each.text for each in statements if each.kind != "import"]
        answers[question] = "\n\n\n".join([imports, *rest]).strip()
    return answers
