"""A public question as data. All that needs a solver is worked out here, and not in the kit."""

import inspect
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from autograder.common.errors import UsageError
from autograder.course.assignment import PARENT, Assignment
from autograder.portable import plain
from autograder.portable.paper import draw_call
from autograder.portable.question import PreparedQuestion
from autograder.portable.storage import cases_data, mistakes_data
from autograder.suite.load import Suite, load_public_suite
from autograder.suite.staff_question import StaffQuestion

from .kit.contents import FORMAT, RUNTIME


class NotShippable(Exception):
    """A value that is neither plain data nor has a name that a kit can import."""


def originals_name(assignment: Assignment) -> str:
    """Return the package name under which a kit's public tests import the given files."""
    is_local = assignment.reference_folder.is_relative_to(assignment.folder)
    return f"{RUNTIME}.{assignment.reference}" if is_local else assignment.reference


def students_suite(assignment: Assignment, studies: Path | None = None) -> Suite:
    """Return the suite that a kit runs. This needs no secret."""
    questions = map(_as_students_see, load_public_suite(assignment).questions)
    return Suite(assignment, [question.with_changes(studies=studies) for question in questions])


def _as_students_see(question: StaffQuestion) -> StaffQuestion:
    """Leave out each rubric line that no public test tries, so that it is not shown as passed."""
    groups = {case.group for case in question.cases}
    tests = [test for test in question.tests if any(map(test.covers, groups))]
    lines = [line for line in question.lines if any(test.line == line.name for test in tests)]
    question = question.with_changes(tests=tests, lines=lines)
    return question if tests else question.with_changes(cases=[], mistakes=[])


def question_text(assignment: Assignment, question: PreparedQuestion) -> str:
    """Write the question in the form that `kit.contents` reads."""
    tests = question.tests
    recipes = Recipes(assignment)
    data = {
        "format": FORMAT,
        "title": question.title,
        "module": question.module,
        "harness": question.harness,
        "seconds": question.seconds,
        "forbidden": question.forbidden,
        "lines": [asdict(line) for line in question.lines],
        "tests": [
            [t.name, t.line, t.groups, recipes.of_test(t.name, t.function), t.unless] for t in tests
        ],
        "right_steps": question.right_steps,
        "draw": recipes.of_drawing(question.draw),
        "right": [question.right_reply(case).decode() for case in question.cases],
        "cases": cases_data(question.cases),
        "mistakes": mistakes_data(question.studied_mistakes()),
    }
    return plain.dumps(data) + "\n"


class Recipes:
    """Describes functions by the names under which the kit has them."""

    def __init__(self, assignment: Assignment) -> None:
        renamed = {
            f"{assignment.package}.public": f"{RUNTIME}.public",
            f"{assignment.package}.{PARENT}.public": f"{RUNTIME}.{PARENT}.public",
            "autograder.portable": "autograder.portable",
        }
        for file in assignment.given_files:
            stem, home = file.removesuffix(".py"), assignment.home_of(file)
            for reference in (home.reference, f"{assignment.package}.{home.reference}"):
                renamed[f"{reference}.{stem}"] = f"{originals_name(home)}.{stem}"
        modules = {"builtins": "builtins"} | {
            name: new + name.removeprefix(old)
            for old, new in renamed.items()
            for name in sorted(sys.modules)
            if f"{name}.".startswith(f"{old}.")
        }
        # Where a thing has several names, that in the module which defines it wins.
        named = [
            (getattr(value, "__module__", None) == module, id(value), new, name)
            for module, new in modules.items()
            for name, value in vars(sys.modules[module]).items()
            if name.isidentifier() and not name.startswith("__") and name != "_"
        ]
        self.names = {identity: ["import", new, name] for _, identity, new, name in sorted(named)}

    def of_test(self, name: str, function: Any) -> list[Any]:
        try:
            return self._of(function)
        except NotShippable as error:
            raise UsageError(
                f"The public test {name} cannot go in a kit, as it is given {error}. Its fixtures "
                "and parameters must be plain data, or be named at the top of a file in public/."
            ) from error

    def of_drawing(self, draw: Any) -> list[Any]:
        """Describe a drawing function for the kit. One from hidden/ is replaced by the default."""
        try:
            return self._of(draw)
        except NotShippable:
            return self._of(draw_call)

    def _of(self, value: Any) -> list[Any]:
        if isinstance(value, partial):
            keywords = {name: self._of(each) for name, each in value.keywords.items()}
            return ["partial", self._of(value.func), list(map(self._of, value.args)), keywords]
        if inspect.ismethod(value):
            return ["method", self._of(type(value.__self__)), value.__name__]
        restored = plain.loads(plain.dumps(value))
        if type(restored) is type(value) and restored == value:
            return ["data", value]
        if id(value) in self.names:
            return self.names[id(value)]
        raise NotShippable(repr(value)[:100])
