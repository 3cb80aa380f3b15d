"""The notebook kit: the package kit, with a notebook in place of the files that students edit."""

import json

from autograder.course.assignment import Assignment
from autograder.course.package import given_sources
from autograder.intake.notebooks.opening import opening

from .build import KitFiles, kit_files, solved_sheet
from .fixed_files import fixed_file
from .handout_page import handout_files
from .kit.contents import FORMAT, RUNTIME
from .notebook_layout import Json, dumps, notebook_document, notebook_text

_FORWARDER = '''\
"""Write your answers in {name}.ipynb, not here. This hands the saved ones to the given code."""

from _arad.notebook import saved_answer as __getattr__
'''


def notebook_kit_files(assignment: Assignment, *, solved: bool = False) -> KitFiles:
    """Return every file in the notebook kit, by path. Refuse a kit that would leak."""
    name = assignment.name
    document = notebook_document(assignment)
    files = kit_files(assignment, also_audit=_as_files(name, document))
    files |= {f"{name}/{file}": _FORWARDER.format(name=name) for file in assignment.student_files}
    files[f"{name}/__init__.py"] = _given_exports(assignment)
    files["README.md"] = f"# {assignment.title}\n\nOpen `{name}.ipynb` in Jupyter, and read on.\n"
    files |= handout_files(assignment, notebook_text(assignment))
    files[f"{RUNTIME}/notebook.py"] = fixed_file("notebook.py.txt")
    about = {"format": FORMAT, "opening": opening(assignment)}
    files[f"{RUNTIME}/data/notebook.json"] = json.dumps(about, indent=1) + "\n"
    if solved:
        document = notebook_document(assignment, solved=True)
        files |= solved_sheet(assignment)
    return files | {f"{name}.ipynb": dumps(document)}


def _as_files(name: str, document: Json) -> dict[str, str]:
    """Return each cell as a file, since the audit cannot see code through JSON's escapes."""
    suffixes = {"code": "py", "markdown": "md"}
    return {
        f"{name}.ipynb/{cell['id']}.{suffixes[cell['cell_type']]}": cell["source"]
        for cell in document["cells"]
    }


def _given_exports(assignment: Assignment) -> str:
    """Importing the package must not run the saved notebook."""
    theirs = tuple(f"from .{file.removesuffix('.py')} " for file in assignment.student_files)
    lines = given_sources(assignment)["__init__.py"].splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(theirs))
