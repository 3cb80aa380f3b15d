"""Turns a notebook's answers into the modules that the judge loads, as it would a package's."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from autograder.portable.student_code import SourceFile, origin_comment

from .answers import Answer, Notebook
from .cells import as_python, written_module
from .statements import Statement

MAX_REORDERED = 300  # cells; the work grows faster than their square

# It looks an answer up only when asked, so that the notebook may import from the package.
_FORWARDER = """\
def __getattr__(name):
{cases}    raise AttributeError(name)
"""
_CASE = """\
    if name == {question!r}:
        import {module} as cells
        return getattr(cells, name)
"""


def modules(
    notebook: Notebook, package: str, files: Mapping[str, str], filename: str
) -> dict[str, SourceFile]:
    """Build the notebook's modules, by name. `files` maps each wanted question to its file."""
    sources: dict[str, SourceFile] = {}
    homes: dict[str, str] = {}
    present = [question for question in files if question in notebook.homes]
    for number, (questions, answer) in enumerate(_namespaces(notebook, present), 1):
        module = f"{package}._cells_{number}"
        sources[module] = SourceFile(f"{number}/{filename}", source_text(notebook, answer))
        homes |= dict.fromkeys(questions, module)
    for file in dict.fromkeys(files.values()):
        cases = (_CASE.format(question=q, module=homes[q]) for q in homes if files[q] == file)
        forwarder = SourceFile(filename, _FORWARDER.format(cases="".join(cases)))
        sources[f"{package}.{file.removesuffix('.py')}"] = forwarder
    return sources


def written_files(notebook: Notebook) -> dict[str, str]:
    """Return the Python files that `%%writefile` cells make, by name."""
    named = ((written_module(cell.text), cell) for cell in notebook.cells)
    return {name: as_python(cell.text) for name, cell in named if name}


def remarks(notebook: Notebook, questions: Collection[str]) -> list[str]:
    """Return notes for the student on how the answers to `questions` were found."""
    said, answered = [], notebook.answered()
    others = [name for name in notebook.binders if name not in notebook.questions]
    for question in questions:
        if question not in answered:
            for similar in get_close_matches(question, others, 1, 0.85):
                said.append(f"No cell answers `{question}`. Is `{similar}` meant to be it?")
        elif rivals := notebook.rivals(question):
            used = notebook.cells[notebook.homes[question]].label
            said.append(f"`{question}` was taken from {used}, and not from {rivals[-1].label}.")
    return said


def _namespaces(notebook: Notebook, questions: list[str]) -> list[tuple[list[str], Answer]]:
    """Group the answers into modules. Two that define one name differently are kept apart."""
    spaces: list[tuple[list[str], Answer]] = []
    for question in questions:
        answer = notebook.answer(question)
        for sharers, shared in spaces:
            if all(shared.get(name, given) == given for name, given in answer.items()):
                sharers.append(question)
                shared.update(answer)
                break
        else:
            spaces.append(([question], answer))
    return spaces


def source_text(notebook: Notebook, answer: Answer) -> str:
    return "".join(
        f"{origin_comment(notebook.cells[each.cell].label, each.line)}\n{each.text}\n"
        for each in in_running_order(answer)
    )


def in_running_order(answer: Answer) -> list[Statement]:
    """Keep the notebook's order of cells, except that a cell comes after those that it needs."""
    statements = sorted({s for given in answer.values() for s in given}, key=lambda s: s.position)
    cells: dict[int, list[Statement]] = defaultdict(list)
    for statement in statements:
        if statement.kind != "star":
            cells[statement.cell].append(statement)
    if len(cells) > MAX_REORDERED:
        return statements
    direct = {cell: _needs(answer, held, deeply=False) - {cell} for cell, held in cells.items()}
    deep = {cell: _needs(answer, held, deeply=True) - {cell} for cell, held in cells.items()}
    ordered = [statement for statement in statements if statement.kind == "star"]
    while cells:
        ready = (c for needs in (deep, direct) for c in cells if cells.keys().isdisjoint(needs[c]))
        ordered += cells.pop(next(ready, next(iter(cells))))
    return ordered


def _needs(answer: Answer, statements: list[Statement], *, deeply: bool) -> set[int]:
    """Return the cells that set the names `statements` use. With `deeply`, follow calls too."""
    wanted = [name for statement in statements for name in statement.uses_now]
    setters: set[Statement] = set()
    while wanted:
        given = answer.get(wanted.pop())
        if given and given[0] not in setters:
            setters.add(given[0])
            wanted += given[0].uses if deeply else ()
    return {setter.cell for setter in setters}
