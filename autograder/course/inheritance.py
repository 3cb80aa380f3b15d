"""Points imports of the reference at the kit's package, which is all that a worker has."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from autograder.common.errors import UsageError
from autograder.portable.dependencies import COMPILE_ERRORS, parse, top_level

from .assignment import Assignment

# A solved kit has, under this prefix, each file that a solution needs and that no student gets.
BORROWED = "reference_"

_Import = ast.Import | ast.ImportFrom


def renamed(assignment: Assignment, text: str) -> str:
    """Put the extension's name wherever the parent's text names its package, as in `mdp/`."""
    if not (parent := assignment.parent):
        return text
    modules = "|".join(path.stem for path in parent.reference_folder.glob("*.py"))
    package = rf"(?<![\w./-]){parent.name}(?=/|\.(?:{modules})\b(?!\()| import )"
    return re.sub(rf"{package}|(?<=python -m ){parent.name}\b", assignment.name, text)


def with_kit_imports(assignment: Assignment, file: str, source: str) -> str:
    """Rewrite each import of the parent's reference as an import from the kit's own package."""
    if not (parent := assignment.parent):
        return source

    def from_kit(node: _Import) -> list[ast.stmt]:
        modules = _modules_of(node, parent, assignment.home_of(file), file).items()
        return [ast.ImportFrom(_name_in_kit(assignment, m), names, 1) for m, names in modules]

    return with_replaced_imports(source, from_kit)


def with_moved(source: str, packages: Mapping[str, str]) -> str:
    """Make `source` import from the new name of each of these packages, in place of the old."""

    def moved(node: _Import) -> list[ast.stmt]:
        if not isinstance(node, ast.ImportFrom):
            return []
        module = "." * node.level + (node.module or "")
        return [
            ast.ImportFrom(new + module.removeprefix(old), node.names, 0)
            for old, new in packages.items()
            if f"{module}.".startswith(f"{old}.")
        ]

    named = any(f"from {old}" in source for old in packages)
    return with_replaced_imports(source, moved) if named else source


def with_replaced_imports(source: str, replacements: Callable[[_Import], list[ast.stmt]]) -> str:
    """Replace each import for which there are replacements. Every line keeps its number."""
    lines = source.split("\n")
    for node in sorted(_imports(source), key=lambda n: (n.lineno, n.col_offset), reverse=True):
        if imports := "; ".join(map(ast.unparse, replacements(node))):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            before = lines[first].encode()[: node.col_offset].decode()  # columns are bytes
            after = lines[last].encode()[node.end_col_offset :].decode()
            lines[first : last + 1] = [before + imports + after] + [""] * (last - first)
    return "\n".join(lines)


def borrowed_files(source: str) -> list[str]:
    """Return the parent's files that a rewritten source imports, and that students do not get."""
    return [f"{name}.py" for name in re.findall(rf"\bfrom \.{BORROWED}(\w+) import", source)]


@lru_cache(100)
def _imports(source: str) -> list[_Import]:
    try:
        statements = top_level(parse(source))
    except COMPILE_ERRORS:  # it is reported, with its line, when the file is imported
        return []
    return [node for each in statements for node in each.nodes if isinstance(node, _Import)]


def _modules_of(
    node: _Import, parent: Assignment, home: Assignment, file: str
) -> dict[str, list[ast.alias]]:
    """Return the parent's modules that a statement imports from, each with the names it takes."""
    if isinstance(node, ast.Import):
        named = [alias.name for alias in node.names]
    elif node.level:
        return {node.module: node.names} if node.module and home is parent else {}
    else:
        named = [module := node.module or ""]
        if module.rpartition(".")[0] == parent.reference:
            return {module.rpartition(".")[2]: node.names}
        if module == parent.reference and (exported := _by_module(parent, node.names)):
            return exported
    if any(name.partition(".")[0] == parent.reference.partition(".")[0] for name in named):
        raise UsageError(
            f"{home.reference_folder / file}, line {node.lineno}: a kit cannot follow this import. "
            f"Write it as `from {parent.reference}.FILE import NAME`."
        )
    return {}


def _by_module(parent: Assignment, names: list[ast.alias]) -> dict[str, list[ast.alias]]:
    """Sort names by the module that the package exports them from. All must be exported."""
    exports = _imports((parent.reference_folder / "__init__.py").read_text("utf-8"))
    homes = {a.name: e.module for e in exports if isinstance(e, ast.ImportFrom) for a in e.names}
    found: dict[str, list[ast.alias]] = {}
    for alias in names:
        if not (module := homes.get(alias.name)):
            return {}
        found.setdefault(module, []).append(alias)
    return found


def _name_in_kit(assignment: Assignment, module: str) -> str:
    shipped = f"{module}.py" in (*assignment.given_files, *assignment.student_files)
    return module if shipped else BORROWED + module
