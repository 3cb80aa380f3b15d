"""What was computed at release: the public questions and the original given code."""

import functools
import importlib
import json
import sys
from pathlib import Path
from typing import Any

from autograder.portable import plain
from autograder.portable.loader import CompiledModule, ModuleLoader
from autograder.portable.question import GraderError, PreparedQuestion, RubricLine, Test
from autograder.portable.source import compile_given
from autograder.portable.storage import cases_from, mistakes_from

FORMAT = 1
RUNTIME = "_arad"  # the folder of a kit that holds the tests
LIBRARY = f"{RUNTIME}/lib"  # copies of the parts of Arad that they need, under their usual names
RUNTIME_FOLDER = Path(__file__).joinpath("../../../../..").resolve()  # when this is such a copy


class Contents:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        about = json.loads((folder / "kit.json").read_text("utf-8"))
        self.package: str = about["package"]
        self.title: str = about["title"]
        self.points: float = about["points"]  # including those that no public test checks
        self.files: dict[str, str] = about["questions"]  # where each question is answered
        self.allowed_imports: list[str] = about["imports"]
        self.locates: bool = about["locates"]
        self.slip_percent: float = about["slip_percent"]
        self.given_sources: dict[str, str] = about["given"]  # by path
        self.given = compile_given(self.given_sources)
        for package in about["originals"]:
            self._serve_originals(package)

    def _serve_originals(self, package: str) -> None:
        """Let public tests import the given files from `package`, which has no student code."""
        originals = {
            package + name.removeprefix(self.package): unit
            for name, unit in self.given.items()
            if name.partition(".")[0] == self.package
        }
        for depth in range(1, package.count(".") + 1):
            originals[package.rsplit(".", depth)[0]] = CompiledModule("", [], is_package=True)
        sys.meta_path.insert(0, ModuleLoader(package, originals, lambda place, error: None))

    def prepared(self, question: str) -> PreparedQuestion:
        """Return the question with only the rubric lines that public tests check, if any."""
        if question not in self.files:
            raise GraderError(f"There is no question {question!r}. Try {', '.join(self.files)}.")
        data = plain.loads((self.folder / "questions" / f"{question}.json").read_text("utf-8"))
        cases, mistakes = cases_from(data["cases"]), mistakes_from(data["mistakes"])
        return PreparedQuestion(
            question,
            data["title"],
            data["module"],
            data["harness"],
            data["seconds"],
            [RubricLine(**line) for line in data["lines"]],
            [Test(n, line, on, _rebuilt(t), unless) for n, line, on, t, unless in data["tests"]],
            cases,
            mistakes,
            _rebuilt(data["draw"]),
            dict(zip(cases, map(str.encode, data["right"]), strict=True)),
            data["right_steps"],
            forbidden=tuple(data["forbidden"]),
        )


@functools.cache
def contents() -> Contents:
    """Return the contents of the kit that this file was copied into."""
    return Contents(RUNTIME_FOLDER / "data")


def _rebuilt(recipe: list[Any]) -> Any:
    """Rebuild a test or a drawing function from the description that `arad release` wrote."""
    match recipe:
        case ["import", module, name]:
            return getattr(importlib.import_module(module), name)
        case ["method", owner, name]:
            return getattr(_rebuilt(owner)(), name)
        case ["partial", function, arguments, keywords]:
            named = {name: _rebuilt(value) for name, value in keywords.items()}
            return functools.partial(_rebuilt(function), *map(_rebuilt, arguments), **named)
    return recipe[1]
