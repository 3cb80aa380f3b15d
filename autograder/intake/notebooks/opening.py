"""The imports with which a released notebook opens. They apply even if a student deletes them."""

import ast
from collections import defaultdict

from autograder.course.assignment import Assignment
from autograder.course.inheritance import BORROWED, with_replaced_imports
from autograder.course.package import student_sources


def opening(assignment: Assignment) -> str:
    """Return the imports and aliases at the top of the stub files."""
    wanted: dict[str, set[str]] = defaultdict(set)  # by module
    others = []
    for source in student_sources(assignment).values():
        for node in ast.parse(outside_the_package(assignment, source)).body:
            if isinstance(node, ast.ImportFrom):
                wanted[node.module or ""].update(map(ast.unparse, node.names))
            elif isinstance(node, ast.Import | ast.Assign | ast.AnnAssign):
                others.append(ast.unparse(node))
    modules = sorted(wanted, key=lambda m: (m != "__future__", m.startswith(assignment.name), m))
    imports = [f"from {module} import {', '.join(sorted(wanted[module]))}" for module in modules]
    return "\n".join(dict.fromkeys([*imports, *others]))


def outside_the_package(assignment: Assignment, source: str) -> str:
    """Rewrite the imports in `source` for a notebook, which has one namespace and no package."""
    theirs = [name.removesuffix(".py") for name in assignment.student_files]

    def absolute(node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        if not isinstance(node, ast.ImportFrom) or node.level != 1:
            return []
        module = node.module or ""
        if (module in theirs or module.startswith(BORROWED)) and not node.col_offset:
            return [ast.Pass()]
        return [ast.ImportFrom(f"{assignment.name}.{module}".rstrip("."), node.names, 0)]

    return with_replaced_imports(source, absolute)
