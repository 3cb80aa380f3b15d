"""The notebook of the kit that this file was copied into, as the public tests see it."""

import functools
import json
import marshal
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.intake.notebooks.answers import Notebook
from autograder.intake.notebooks.cells import Cell, Unreadable, read_cells
from autograder.intake.notebooks.modules import modules, remarks, source_text, written_files
from autograder.portable.source import compile_tolerantly

from .contents import RUNTIME_FOLDER, contents
from .session import LocalSession, answer_sources, python_files, session_of

KIT = RUNTIME_FOLDER.parent


def notebook_of(cells: Sequence[Cell]) -> Notebook:
    about = json.loads((contents().folder / "notebook.json").read_text("utf-8"))
    return Notebook(cells, contents().files, about["opening"])


def saved_notebook(root: Path) -> Notebook:
    """Return the notebook that has its released name, or else the one that was saved last."""
    name = f"{contents().package}.ipynb"
    paths = sorted(root.glob("*.ipynb"), key=lambda path: (path.name == name, path.stat().st_mtime))
    try:
        if not paths:
            raise Unreadable(f"is not in {root}")
        name = paths[-1].name
        return notebook_of(read_cells(name, paths[-1].read_text("utf-8-sig", errors="replace")))
    except Unreadable as error:
        raise Unreadable(f"{name} {error}.") from error


def session_for(notebook: Notebook, questions: Collection[str], root: Path) -> LocalSession:
    kit = contents()
    files = {question: kit.files[question] for question in questions}
    sources = modules(notebook, kit.package, files, f"{kit.package}.ipynb")
    written = {PurePosixPath(name): text for name, text in written_files(notebook).items()}
    session = session_of(answer_sources({}) | sources, written | python_files(root), root)
    return replace(session, locate=lambda place: session.locate(place.partition(", cell ")[0]))


def session_in(root: Path) -> LocalSession:
    """Return the session for the notebook in `root`, which in CI may not be the tests' folder."""
    try:
        notebook = saved_notebook(root)
        said = remarks(notebook, contents().files)
    except Unreadable as error:
        notebook, said = notebook_of([]), [str(error)]
    return replace(session_for(notebook, contents().files, root), remarks=said)


def saved_answer(name: str) -> Any:
    """Return an answer from the saved notebook, for given code that imports a student's file."""
    if name not in contents().files or name not in (notebook := saved_notebook(KIT)).homes:
        raise AttributeError(f"The saved notebook does not define {name}.")
    return _loaded(source_text(notebook, notebook.answer(name)), name)


@functools.lru_cache(100)
def _loaded(text: str, name: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {"__name__": __name__}
    for _, code in compile_tolerantly(text, f"{contents().package}.ipynb")[0]:
        exec(marshal.loads(code), namespace)
    return namespace[name]  # type: ignore[no-any-return]
