"""The code that a question's tests can reach, so that an edit elsewhere reruns nothing of it."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from autograder.common.graphs import reachable
from autograder.course.assignment import PARENT, Assignment


class Dependencies:
    """Errs towards too much: a module that a test imports counts whole, with all its imports."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        sides = assignment.suite_folders
        self.test_files = [file for side in sides for file in sorted(side.glob("test_*.py"))]
        self.statements = cache(_statements)

    def of_tests(self, names: set[str]) -> Iterator[str]:
        homes = {
            file: names & set().union(*(s.binds for s in self.statements(file)))
            for file in self.test_files
        }
        if set().union(*homes.values()) != names:  # some are methods, or are made at run time
            yield from self.of_files(self.test_files)
            return
        imported: list[Path] = []
        for file in (file for file, found in homes.items() if found):
            for statement in _reached(self.statements(file), names):
                yield statement.code
                imported += self._imported(file, statement)
        yield from self.of_files(imported)

    def of_files(self, files: Iterable[Path]) -> Iterator[str]:
        def imported(file: Path) -> list[Path]:
            return [path for each in self.statements(file) for path in self._imported(file, each)]

        return (each.code for file in reachable(files, imported) for each in self.statements(file))

    def _imported(self, file: Path, statement: "Statement") -> Iterator[Path]:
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


class Statement:
    """One at the top level of a module. `code` ignores comments, layout and position."""

    def __init__(self, node: ast.stmt) -> None:
        nodes, self.code = _flattened(node)
        imports = (each for each in nodes if isinstance(each, (ast.Import, ast.ImportFrom)))
        self.imports = [found for each in imports for found in _imports(each)]
        self.uses = {each.id for each in nodes if isinstance(each, ast.Name)}
        self.uses |= {each.arg for each in nodes if isinstance(each, ast.arg)}  # fixtures
        # The names that it defines, if it does nothing else and so may be left out.
        self.binds: set[str] = set()
        if isinstance(node, ast.FunctionDef):
            if node.name.startswith("test") or not node.decorator_list:
                self.binds = {node.name}
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self.binds = {name.asname or name.name.split(".")[0] for name in node.names} - {"*"}


def _flattened(root: ast.AST) -> tuple[list[ast.AST], str]:
    """Do the work of `ast.walk` and `ast.dump` in one pass, since every run starts with this."""
    nodes: list[ast.AST] = []
    words: list[object] = []
    parts: list[object] = [root]
    for part in parts:  # the list grows as it is read
        if isinstance(part, ast.AST):
            nodes.append(part)
            words.append(type(part).__name__)
            parts += [getattr(part, field, None) for field in part._fields]
        elif isinstance(part, list):
            words.append([len(part)])
            parts += part
        else:
            words.append((part,))
    return nodes, repr(words)


def _statements(file: Path) -> list[Statement]:
    return [Statement(node) for node in ast.parse(file.read_bytes()).body]


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Import):
        yield from ((0, name.name) for name in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = node.module or ""
        yield node.level, module
        yield from ((node.level, f"{module}.{name.name}".lstrip(".")) for name in node.names)


def _reached(statements: list[Statement], names: set[str]) -> list[Statement]:
    while True:
        kept = [each for each in statements if not each.binds or each.binds & names]
        wanted = names.union(*(each.uses for each in kept))
        if wanted == names:
            return kept
        names = wanted
