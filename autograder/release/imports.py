"""Makes sure that a kit imports nothing that a student will not have."""

import ast
import sys
from collections.abc import Iterator, Mapping
from importlib.util import resolve_name

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.course.assignment_file import STAFF_PACKAGES

from .kit.contents import LIBRARY, RUNTIME
from .questions import originals_name


def require_imports_resolve(assignment: Assignment, files: Mapping[str, str]) -> None:
    """Require the public tests to import only the standard library, pytest and the kit."""
    sources = {
        path[:-3].removeprefix(f"{LIBRARY}/").replace("/", "."): files[path]
        for path in files
        if path[-3:] == ".py"
    }
    modules = {*sources, *(module.rpartition(".")[0] for module in sources)}
    for each in assignment.lineage:
        originals = originals_name(each)
        modules |= {originals, *(f"{originals}.{f.removesuffix('.py')}" for f in each.given_files)}
        # A given demonstration may use a file of questions that this course does not set.
        modules |= {f"{assignment.name}.{p.stem}" for p in each.reference_folder.glob("*.py")}
    outside = {*sys.stdlib_module_names, *assignment.allowed_imports, "pytest"}
    ours = {"", assignment.name, assignment.reference.partition(".")[0], *STAFF_PACKAGES}
    for module, source in sources.items():
        if module.startswith((f"{RUNTIME}.public.", f"{assignment.name}.")):
            for name in _imported(ast.parse(source), module.rpartition(".")[0]):
                top = name.partition(".")[0]
                # A given demonstration may use a package that students install if they wish.
                optional = not module.startswith(RUNTIME) and top not in ours
                if name not in modules and top not in outside and not optional:
                    shown = module.removeprefix(f"{RUNTIME}.").replace(".", "/")
                    raise UsageError(
                        f"{shown}.py imports {name.removeprefix(RUNTIME + '.')}, which a kit does "
                        "not have. It may import the standard library, pytest, the given files, "
                        "public/, autograder.portable and problem_bank.figures."
                    )


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        written = "." * node.level + (node.module or "")
        fits = node.level <= package.count(".") + 1
        module = resolve_name(written, package) if fits else written
        is_partly_shipped = module in (RUNTIME, "autograder", "problem_bank")
        yield from [f"{module}.{a.name}" for a in node.names] if is_partly_shipped else [module]
    elif not (isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")):
        for child in ast.iter_child_nodes(node):
            yield from _imported(child, package)
