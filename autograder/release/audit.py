"""Looks through a kit for what students must not have, before any of it is written."""

import ast
import inspect
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import problem_bank
from autograder.authoring import Cases, Named
from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.portable import plain
from autograder.portable.storage import cases_from
from autograder.suite.case_store import CaseStore, default_home
from autograder.suite.load import staff_questions
from autograder.suite.staff_question import StaffQuestion

from .kit.contents import LIBRARY, RUNTIME
from .sections import markdown_blocks

# Anything shorter turns up by chance. Lengths are in words, numbers and signs.
SHORTEST_ANSWER = 12
SHORTEST_HELPER = 30
SHORTEST_CASE = 24

# This pattern ignores what changes when code is commented out, quoted or reformatted.
_TOKEN = re.compile(r"\w+|[^\s\w#>'\"\\(),]")
_QUESTIONS = f"{RUNTIME}/data/questions/"


Function = ast.FunctionDef | ast.ClassDef  # a question may ask for a class


class Private(NamedTuple):
    what: str
    text: str  # as `_spaced` gives it
    shape: str | None = None  # of a function, whatever its variables are called


def require_nothing_private(assignment: Assignment, files: Mapping[str, str]) -> None:
    """Finds copies, also those renamed or commented out. It cannot know a solver written anew."""
    prepared = staff_questions(assignment)
    authored = {
        path: text
        for path, text in files.items()
        if not path.startswith((_QUESTIONS, f"{LIBRARY}/"))
    }
    private = [*_private_code(assignment, prepared), *_hidden_cases(assignment, prepared)]
    leaks = [*_copies(authored, private), *_unpublished_cases(files), *_secrets(files)]
    if leaks:
        listed = "".join(f"\n  {leak}" for leak in list(dict.fromkeys(leaks))[:10])
        raise UsageError(f"Nothing was released, since the kit would give away too much:{listed}")


def require_private_folders_outside(assignment: Assignment, out: Path) -> None:
    own = [folder for each in assignment.lineage for folder in (each.folder, each.reference_folder)]
    for folder in (*own, default_home()):
        if folder.exists() and folder.resolve().is_relative_to(out.resolve()):
            raise UsageError(f"{out} holds {folder}, which is for staff. Choose another --out.")


def _copies(files: Mapping[str, str], private: list[Private]) -> Iterator[str]:
    for path, text in files.items():
        if path.startswith(f"{RUNTIME}/data/"):
            continue  # the given files and harnesses again, which are each looked at anyway
        spaced = _spaced(text)
        sources = [text] if path.endswith(".py") else [b[2] for b in markdown_blocks(text, "code")]
        functions = [function for source in sources for function in _functions(source)]
        shapes = {name + _shape(function) for function in functions for name in ("", function.name)}
        for each in private:
            if each.text in spaced or each.shape in shapes:
                yield f"{path} holds {each.what}"


def _unpublished_cases(files: Mapping[str, str]) -> Iterator[str]:
    for path, text in files.items():
        if path.startswith(_QUESTIONS):
            cases = cases_from(plain.loads(text)["cases"])
            yield from (f"{path} holds a hidden case" for case in cases if not case.public)


def _secrets(files: Mapping[str, str]) -> Iterator[str]:
    if store := _existing_store():
        holders = (path for path, text in files.items() if store.secret in text)
        yield from (f"{path} holds the course's secret" for path in holders)


def _existing_store() -> CaseStore | None:
    return CaseStore(default_home()) if (default_home() / "secret").exists() else None


def _private_code(assignment: Assignment, prepared: list[StaffQuestion]) -> Iterator[Private]:
    questions = {rubric.name for rubric in assignment.rubrics}
    for path in (p for each in assignment.lineage for p in each.reference_folder.glob("*.py")):
        if path.name not in assignment.given_files:
            for function in _functions(path.read_text("utf-8-sig")):
                what = f"the solution's {function.name} ({path.name})"
                asked = function.name in questions
                yield from _code(what, function, SHORTEST_ANSWER if asked else SHORTEST_HELPER)
                if asked:  # even a short function is a copy if it has the question's name
                    yield Private(
                        what, _spaced(ast.unparse(function)), function.name + _shape(function)
                    )
    variants = [
        v for each in prepared for mistake in each.authored.mistakes for v in mistake.variants
    ]
    shared = Path(problem_bank.__file__).with_name("mistakes")  # any variant may call these
    files = {path for variant in variants for path in _source_files(variant)}
    for path in sorted(files.union(shared.glob("*.py"))):
        if any(map(path.is_relative_to, [shared, *(each.folder for each in assignment.lineage)])):
            for function in _functions(path.read_text("utf-8-sig")):
                what = f"the faulty variants' {function.name} ({path.name})"
                named = any(function.name == getattr(v, "__name__", "") for v in variants)
                yield from _code(what, function, SHORTEST_ANSWER if named else SHORTEST_HELPER)
    for path in (p for each in assignment.lineage for p in each.folder.glob("hidden/test_*.py")):
        for function in _functions(path.read_text("utf-8-sig")):
            yield from _code(f"the hidden {function.name} ({path.name})", function, SHORTEST_HELPER)


def _source_files(variant: Any) -> Iterator[Path]:
    if isinstance(variant, partial):
        yield from _source_files(variant.func)
    elif file := getattr(inspect.getmodule(variant), "__file__", None):
        yield Path(file)


def _code(what: str, function: Function, shortest: int) -> Iterator[Private]:
    body = _spaced("\n".join(map(ast.unparse, _body(function))))
    if body.count(" ") > shortest:
        yield Private(what, body, _shape(function))


def _hidden_cases(assignment: Assignment, prepared: list[StaffQuestion]) -> Iterator[Private]:
    groups: list[Cases] = [group for question in prepared for group in question.groups]
    shown = {repr(_unnamed(example)) for group in groups for example in group.examples}
    values = [_unnamed(example) for group in groups for example in group.hidden_examples]
    if store := _existing_store():
        for data in store.read(store.cases_file(assignment)).values():
            cases = cases_from(data["cases"])
            shown |= {repr(case.value) for case in cases if case.public}
            values += [case.value for case in cases if not case.public]
    for written, value in {repr(value): value for value in values}.items():
        if written not in shown and (spaced := _spaced(written)).count(" ") > SHORTEST_CASE:
            what = f"a hidden case, {written[:50]}..."
            yield from (Private(what, spaced), Private(what, _spaced(plain.dumps(value))))


def _unnamed(example: Any) -> Any:
    return example.value if isinstance(example, Named) else example


def _spaced(text: str) -> str:
    return f" {' '.join(_TOKEN.findall(text))} "


def _functions(source: str) -> list[Function]:
    try:
        return [node for node in ast.walk(ast.parse(source)) if isinstance(node, Function)]
    except SyntaxError:
        return []


def _body(function: Function) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function) else function.body


def _shape(function: Function) -> str:
    """Return the body, with each variable numbered in order of appearance."""
    numbers: dict[str, int] = {}
    dumped = "".join(map(ast.dump, _body(function)))
    return re.sub(
        r"\b(?:id|arg|name)='(\w+)'",
        lambda match: str(numbers.setdefault(match[1], len(numbers))),
        dumped,
    )
