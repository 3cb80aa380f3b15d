"""The kit's package: the reference package, with the solutions taken out."""

import ast

from .assignment import Assignment
from .placeholders import placeholders
from .stubs import stub_source

HARNESS_PACKAGE = "_harness"


def given_sources(assignment: Assignment) -> dict[str, str]:
    """Return the files that students receive but do not write, by name."""
    sources = {name: _read(assignment, name) for name in assignment.given_files}
    sources |= placeholders(assignment, sources.values())
    return sources | {"__init__.py": _exports(assignment)}


def worker_sources(assignment: Assignment) -> dict[str, str]:
    """Return the given code and `public/harness*.py`, which run beside a student's files."""
    given = given_sources(assignment)
    sources = {f"{assignment.name}/{name}": given[name] for name in given if name.endswith(".py")}
    sources[f"{HARNESS_PACKAGE}/__init__.py"] = ""
    for path in sorted((assignment.folder / "public").glob("harness*.py")):
        text = assignment.as_students_import(path.read_text("utf-8-sig"))
        sources[f"{HARNESS_PACKAGE}/{path.name}"] = text
    return sources


def student_sources(assignment: Assignment, *, solved: bool = False) -> dict[str, str]:
    """Return the files that students write, by name: as stubs, or with the reference's answers."""
    given = [name.removesuffix(".py") for name in assignment.given_files]
    return {
        name: source if solved else stub_source(source, questions, given)
        for name, questions in assignment.student_files.items()
        for source in [_read(assignment, name)]
    }


def _read(assignment: Assignment, name: str) -> str:
    return (assignment.reference_folder / name).read_text("utf-8-sig")


def _exports(assignment: Assignment) -> str:
    """Write an `__init__.py` that exports those of the reference's names that the kit has."""
    exists = (assignment.reference_folder / "__init__.py").exists()
    tree = ast.parse(_read(assignment, "__init__.py") if exists else "")
    lines = [f'"""{ast.get_docstring(tree) or assignment.title}"""', ""]
    # The given names come first, so that a student's code can import them from the package.
    theirs = [name.removesuffix(".py") for name in assignment.student_files]
    for node in sorted(tree.body, key=lambda node: getattr(node, "module", None) in theirs):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            file = f"{node.module}.py"
            questions = assignment.student_files.get(file, ())
            names = [n for n in node.names if file in assignment.given_files or n.name in questions]
            if names:
                lines.append(ast.unparse(ast.ImportFrom(node.module, names, 1)))
    return "\n".join(lines) + "\n"
