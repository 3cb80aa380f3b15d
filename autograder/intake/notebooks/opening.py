"""The imports with which a released notebook opens. They apply even if a student deletes them."""

import ast
import re
from collections import defaultdict

from autograder.course.assignment import Assignment
from autograder.course.inheritance import BORROWED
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
    theirs = "|".join([*(name[:-3] for name in assignment.student_files), rf"{BORROWED}\w+"])
    source = re.sub(rf"^from \.(?:{theirs}) import (?:\([^)]*\)|.*)", "", source, flags=re.M)
    source = re.sub(r"^(\s*from )\.(?= )", rf"\1{assignment.name}", source, flags=re.M)
    return re.sub(r"^(\s*from )\.(?=\w)", rf"\1{assignment.name}.", source, flags=re.M)
