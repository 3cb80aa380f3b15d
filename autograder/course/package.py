"""The kit's package: the reference package, with the solutions taken out."""

import ast

from autograder.portable.dependencies import reachable

from .assignment import PARENT, Assignment
from .inheritance import BORROWED, borrowed_files, renamed, with_kit_imports, with_moved
from .placeholders import placeholders
from .stubs import stub_source

HARNESS_PACKAGE = "_harness"


def given_sources(assignment: Assignment) -> dict[str, str]:
    """Return the files that students receive but do not write, by name."""
    sources = {name: _read_given(assignment, name) for name in assignment.given_files}
    sources |= placeholders(assignment, sources.values())
    return sources | {"__init__.py": _exports(assignment)}


def worker_sources(assignment: Assignment) -> dict[str, str]:
    """Return the given code and `public/harness*.py`, which run beside a student's files."""
    given = given_sources(assignment)
    sources = {f"{assignment.name}/{name}": given[name] for name in given if name.endswith(".py")}
    moved = _packages_in_workers(assignment)
    for each in assignment.lineage:
        folder = HARNESS_PACKAGE if each is assignment else f"{HARNESS_PACKAGE}/{PARENT}"
        sources[f"{folder}/__init__.py"] = ""
        for path in sorted((each.folder / "public").glob("harness*.py")):
            sources[f"{folder}/{path.name}"] = with_moved(path.read_text("utf-8-sig"), moved)
    return sources


def _packages_in_workers(assignment: Assignment) -> dict[str, str]:
    """Map each package that a harness may import to the name that it has in a worker."""
    moved = {"..public": HARNESS_PACKAGE, f"..{PARENT}.public": f"{HARNESS_PACKAGE}.{PARENT}"}
    for each in assignment.lineage:
        moved[each.reference] = moved[f"..{each.reference}"] = assignment.name
    return moved


def harness_module(assignment: Assignment, imported_as: str) -> str:
    """Return a worker's name for the harness file that staff import under `imported_as`."""
    inherited = imported_as.startswith(f"{assignment.package}.{PARENT}.")
    return f"{HARNESS_PACKAGE}.{f'{PARENT}.' if inherited else ''}{imported_as.rpartition('.')[2]}"


def student_sources(assignment: Assignment, *, solved: bool = False) -> dict[str, str]:
    """Return the files that students write, by name: as stubs, or with the reference's answers.

    The answers come with whatever else they need of a parent's reference.
    """
    sources = {name: _read_solution(assignment, name) for name in assignment.student_files}
    if solved:
        return _borrowed(assignment, sources) | sources
    given = [name.removesuffix(".py") for name in assignment.given_files]
    return {
        name: stub_source(sources[name], questions, given)
        for name, questions in assignment.student_files.items()
    }


def _borrowed(assignment: Assignment, sources: dict[str, str]) -> dict[str, str]:
    def borrowed_by(name: str) -> list[str]:
        return borrowed_files(_read_solution(assignment, name))

    first = [name for source in sources.values() for name in borrowed_files(source)]
    names = reachable(first, borrowed_by) if assignment.parent else []
    return {BORROWED + name: _read_solution(assignment, name) for name in reversed(names)}


def _read_solution(assignment: Assignment, name: str) -> str:
    return with_kit_imports(assignment, name, _text(assignment.home_of(name), name))


def _read_given(assignment: Assignment, name: str) -> str:
    if (home := assignment.home_of(name)) is not assignment:
        return renamed(assignment, _text(home, name))
    return _read_solution(assignment, name) if name.endswith(".py") else _text(home, name)


def _text(home: Assignment, name: str) -> str:
    return (home.reference_folder / name).read_text("utf-8-sig")


def _exports(assignment: Assignment) -> str:
    """Write an `__init__.py` that exports those of the reference's names that the kit has."""
    paths = [each.reference_folder / "__init__.py" for each in assignment.lineage]
    tree = ast.parse("\n".join(path.read_text("utf-8-sig") for path in paths if path.exists()))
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
