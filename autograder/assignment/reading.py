"""Reads an assignment's `assignment.toml`."""

import keyword
import os
import sys
from collections.abc import Collection
from pathlib import Path

from autograder.portable.paper import Line
from autograder.portable.source import defined_names

from .model import SETTINGS, Assignment, Rubric, Written, find_reference
from .settings import Table, read_table

STAFF_PACKAGES = ("assignments", "autograder", "problem_bank", "reference")


def read_assignment(folder: Path) -> Assignment:
    top = read_table(folder / SETTINGS)
    top.allow(
        "format", "name", "title", "reference", "given", "imports", "lines", "questions", "written"
    )
    name = top.get("name", str, folder.name)
    if not can_name_a_package(name):
        raise top.error("name", f"must be usable as a Python package's name, and {name!r} is not")
    reference = top.get("reference", str, "solution")
    reference_folder = find_reference(folder, reference)
    homes = {
        defined: file.name
        for file in sorted(reference_folder.glob("*.py"))
        for defined in defined_names(file.read_text("utf-8-sig"))
    }
    lines, questions = top.table("lines"), top.table("questions")
    rubrics = tuple(_rubric(questions, key, lines, homes) for key in questions)
    if not rubrics:
        raise top.error("questions", "must hold at least one question")
    given = top.strings("given")
    for file in given:
        if not (reference_folder / file).is_file():
            raise top.error("given", f"names {file}, which is not in {reference_folder}")
        if any(rubric.file == file for rubric in rubrics):
            raise top.error("given", f"names {file}, which holds a solution")
    title = top.get("title", str, name)
    imports = read_imports(top, reference)
    entries = top.table("written")
    written = tuple(read_written(entries, key, list(questions)) for key in entries)
    kinds = (folder / "kinds",) if (folder / "kinds").is_dir() else ()
    return Assignment(
        folder, name, title, reference, given, imports, frozenset(lines), rubrics, written, kinds
    )


def read_imports(table: Table, reference: str) -> tuple[str, ...]:
    """The packages that students may use, which must not hand them the answers."""
    for name in table.strings("imports"):
        if name.partition(".")[0] in (*STAFF_PACKAGES, reference.partition(".")[0]):
            raise table.error("imports", f"names {name!r}, which holds solutions or hidden tests")
    return table.strings("imports")


def can_name_a_package(name: str) -> bool:
    taken = {*sys.stdlib_module_names, *keyword.kwlist, "reference", "autograder", "pytest"}
    return name.isidentifier() and name not in taken


def read_written(written: Table, name: str, taken: Collection[str]) -> Written:
    if not name.isidentifier() or name in taken:
        raise written.error(name, "needs a one-word name that no other question has")
    question = written.table(name)
    question.allow("kind", "points", "problem", "seed", "difficulty")
    if not question.get("kind", str, ""):
        raise question.error("kind", "is needed: a name from `arad bank list`")
    seed, problem = question.values.get("seed"), question.get("problem", str, "")
    if os.path.isfile(beside := written.file.parent / problem):  # noqa: PTH113 - it may be too long
        problem = str(beside)
    return Written(
        name,
        question.get("kind", str, ""),
        question.amount("points", 1),
        problem or None,
        None if seed is None else str(seed),
        question.get("difficulty", str, "") or None,
        f"{written.file}: {written.prefix}{name}",
    )


def _rubric(questions: Table, name: str, lines: Table, homes: dict[str, str]) -> Rubric:
    if name not in homes:
        raise questions.error(name, "is not a function or class of the reference")
    question = questions.table(name)
    question.allow("title", "seconds", "points")
    points = question.table("points")
    rubric_lines = tuple(_line(points, line, lines) for line in points)
    if not any(line.basic for line in rubric_lines):
        raise question.error("points", "needs a line that is marked `basic = true`")
    title, seconds = question.get("title", str, name), question.positive("seconds", 1)
    return Rubric(name, title, homes[name], seconds, rubric_lines)


def _line(points: Table, name: str, lines: Table) -> Line:
    if name not in set(lines):
        raise points.error(name, "is not one of the [lines]")
    line = lines.table(name)
    line.allow("text", "basic", "repeatable")
    basic, repeatable = line.get("basic", bool, False), line.get("repeatable", bool, False)
    return Line(name, line.get("text", str, name), points.amount(name, 0), basic, repeatable)
