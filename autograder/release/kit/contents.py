"""What was computed at release: the public questions and the original given code."""

import functools
import importlib
import json
import sys
from pathlib import Path
from typing import Any

from autograder.portable import plain
from autograder.portable.loader import ModuleLoader
from autograder.portable.question import GraderError, PreparedQuestion, RubricLine, Test
from autograder.portable.source import compile_given
from autograder.portable.storage import cases_and_mistakes

FORMAT = 1
RUNTIME = "_arad"  # this package's parent, in a kit
# The public tests import the given code under this name, which leads to no student's code.
ORIGINALS = f"{RUNTIME}.given"


class Contents:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        about = json.loads((folder / "kit.json").read_text("utf-8"))
        self.package: str = about["package"]
        self.title: str = about["title"]
        self.points: float = about["points"]  # including those that no public test checks
        self.files: dict[str, str] = about["questions"]  # where each question is answered
        self.allowed_imports: list[str] = about["imports"]
        self.given_sources: dict[str, str] = about["given"]  # by path
        self.given = compile_given(self.given_sources)
        originals = {
            ORIGINALS + name.removeprefix(self.package): unit
            for name, unit in self.given.items()
            if name.partition(".")[0] == self.package
        }
        sys.meta_path.insert(0, ModuleLoader(ORIGINALS, originals, lambda place, error: None))

    def prepared(self, question: str) -> PreparedQuestion:
        """It has only the rubric lines that a public test checks, which may be none."""
        if question not in self.files:
            raise GraderError(f"There is no question {question!r}. Try {', '.join(self.files)}.")
        data = plain.loads((self.folder / "questions" / f"{question}.json").read_text("utf-8"))
        cases, mistakes = cases_and_mistakes(data)
        right_replies = dict(zip(cases, data["right"], strict=True))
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
            lambda case: right_replies[case].encode(),
            _rebuilt(data["draw"]),
        )


@functools.cache
def contents() -> Contents:
    """Those of the kit that this file was copied into."""
    return Contents(Path(__file__).parents[1] / "data")


def _rebuilt(recipe: list[Any]) -> Any:
    """A test or a drawing function, from the description of it that release wrote."""
    match recipe:
        case ["import", module, name]:
            return getattr(importlib.import_module(module), name)
        case ["method", owner, name]:
            return getattr(_rebuilt(owner)(), name)
        case ["partial", function, arguments, keywords]:
            named = {name: _rebuilt(value) for name, value in keywords.items()}
            return functools.partial(_rebuilt(function), *map(_rebuilt, arguments), **named)
    return recipe[1]
