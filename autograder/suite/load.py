"""Everything needed to grade an assignment, loaded once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from autograder.assignment.model import SETTINGS, Assignment
from autograder.assignment.package import given_sources
from autograder.authoring import Question
from autograder.errors import UsageError
from autograder.portable.paper import Paper
from autograder.portable.program import Unit
from autograder.portable.source import compile_tolerantly
from autograder.portable.storage import cases_and_mistakes, paper_data

from .collect import collect_tests
from .setter import HARNESS_PACKAGE, Setter
from .slips import pointing_into
from .store import Store

# Wraps long work, with a description of it, in a progress bar.
Track = Callable[[Sequence[Any], str], Iterable[Any]]


def untracked(items: Sequence[Any], _description: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Suite:
    assignment: Assignment
    papers: list[Paper]
    given: dict[str, Unit]  # the pristine modules that workers get


def load_suite(assignment: Assignment, store: Store, track: Track = untracked) -> Suite:
    """The hidden suite, on the stored cases. They are drawn first if need be."""
    setters = setters_for(assignment)
    path = store.cases_file(assignment)
    stored = store.read(path)
    if not stored:
        seed_for = partial(store.seed, assignment.name)
        for setter in track(setters, "Drawing the hidden cases (once)"):
            paper = _draw(setter, seed_for)
            recipes = [setter.recipes.get(case) for case in paper.cases]
            stored[setter.rubric.name] = paper_data(paper) | {"recipes": recipes}
        store.write(path, stored)
        stored = store.read(path)
    papers = [_restore(setter, stored[setter.rubric.name]) for setter in setters]
    return Suite(assignment, papers, given_units(assignment))


def _draw(setter: Setter, seed_for: Callable[[str], str] | None) -> Paper:
    with pointing_into(setter.assignment.folder):
        return setter.draw(seed_for)


def _restore(setter: Setter, data: dict[str, Any]) -> Paper:
    cases, mistakes = cases_and_mistakes(data)
    recipes = zip(cases, data.get("recipes", ()), strict=False)
    setter.recipes.update({case: recipe for case, recipe in recipes if recipe})
    return setter.paper(cases, mistakes)


def load_public_suite(assignment: Assignment, track: Track = untracked) -> Suite:
    """The public tests on the public cases. No secret is involved."""
    setters = track(setters_for(assignment), "Drawing the public cases")
    return Suite(assignment, [_draw(setter, None) for setter in setters], given_units(assignment))


def setters_for(assignment: Assignment) -> list[Setter]:
    found = collect_tests(assignment)
    for test in found:
        if test.line not in assignment.line_names:
            raise UsageError(f"{test.name} checks {test.line!r}, which is no line in {SETTINGS}.")
    path = assignment.folder / "hidden" / "questions.py"
    with pointing_into(assignment.folder):
        declared = assignment.import_file(path).QUESTIONS if path.exists() else []
        questions: dict[str, Question] = {question.name: question for question in declared}
        return [
            Setter(assignment, rubric, questions.get(rubric.name) or Question(rubric.name), found)
            for rubric in assignment.rubrics
        ]


def given_units(assignment: Assignment) -> dict[str, Unit]:
    """The kit's given files and the assignment's `public/harness*.py`, compiled."""
    name = assignment.name
    sources = given_sources(assignment)
    exports, _ = compile_tolerantly(sources.pop("__init__.py"), f"{name}/__init__.py")
    units = {
        name: Unit(f"{name}/__init__.py", exports, is_package=True),
        HARNESS_PACKAGE: Unit(HARNESS_PACKAGE, [], is_package=True),
    }
    modules = {f"{name}.{file[:-3]}": text for file, text in sources.items() if file[-3:] == ".py"}
    for path in (assignment.folder / "public").glob("harness*.py"):
        text = assignment.as_students_import(path.read_text("utf-8-sig"))
        modules[f"{HARNESS_PACKAGE}.{path.stem}"] = text
    for module, text in modules.items():
        filename = module.replace(".", "/") + ".py"
        units[module] = Unit(filename, [(1, compile(text, filename, "exec"))])
    return units
