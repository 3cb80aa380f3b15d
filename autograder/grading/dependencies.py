"""The code that a question's tests can reach, so that an edit elsewhere reruns nothing of it."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from autograder.course.assignment import PARENT, Assignment
from autograder.portable.dependencies import TopLevel, names_needed, parse, reachable, top_level

_IMPORT_PARTS = (ast.Import, ast.ImportFrom, ast.alias)


class Dependencies:
    """Errs towards too much: a module that a test imports counts whole, with all its imports."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        sides = assignment.suite_folders
        self.test_files = [file for side in sides for file in sorted(side.glob("test_*.py"))]
        self.statements = cache(_statements)

    def of_tests(self, names: set[str]) -> Iterator[str]:
        homes = {
            file: names & set().union(*(s.defines for s in self.statements(file)))
            for file in self.test_files
        }
        if set().union(*homes.values()) != names:  # some are methods, or are made at run time
            yield from self.of_files(self.test_files)
            return
        imported: list[Path] = []
        for file in (file for file, found in homes.items() if found):
            for statement in _needed(self.statements(file), names):
                yield statement.code
                imported += self._imported(file, statement)
        yield from self.of_files(imported)

    def of_files(self, files: Iterable[Path]) -> Iterator[str]:
        def imported(file: Path) -> list[Path]:
            return [path for each in self.statements(file) for path in self._imported(file, each)]

        return (each.code for file in reachable(files, imported) for each in self.statements(file))

    def _imported(self, file: Path, statement: TopLevel) -> Iterator[Path]:
        """Yield the files of the assignment or of its reference that the statement imports."""
        for level, module in statement.imports:
            parts = module.split(".") if module else []
            if not level:
                roots = [
                    each.reference_folder.parents[each.reference.count(".")]
                    for each in self.assignment.lineage
                    if parts[0] == each.reference.partition(".")[0]
                ]
            elif self.assignment.parent and parts[:1] == [PARENT]:
                roots, parts = [self.assignment.parent.folder], parts[1:]
            else:
                roots = [file.parents[level - 1]]
            for path in (root.joinpath(*parts) for root in roots):
                candidates = [path / "__init__.py", path.with_name(path.name + ".py")]
                yield from filter(Path.is_file, candidates)


def _statements(file: Path) -> list[TopLevel]:
    return list(map(_as_tests_see, top_level(parse(file.read_bytes()))))


def _as_tests_see(statement: TopLevel) -> TopLevel:
    """Keep `defines` only where a statement does nothing else, and so may be left out.

    Every word counts as used, since a parameter or a string may name a fixture or a helper.
    """
    words = frozenset(word for word in statement.shape if isinstance(word, str))
    first = statement.nodes[0]
    if isinstance(first, ast.FunctionDef):
        only_defines = first.name.startswith("test") or not first.decorator_list
    else:
        only_defines = all(isinstance(node, _IMPORT_PARTS) for node in statement.nodes)
        only_defines &= "*" not in words
    return replace(
        statement, defines=statement.defines if only_defines else frozenset(), uses=words
    )


def _needed(statements: list[TopLevel], tests: set[str]) -> list[TopLevel]:
    always = (name for each in statements if not each.defines for name in each.uses)
    names = names_needed([*tests, *always], statements)
    return [each for each in statements if not each.defines or each.defines & names]
