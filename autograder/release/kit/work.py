"""The student's work, as it is saved."""

from pathlib import Path, PurePosixPath

from .contents import contents
from .session import LocalSession, answer_sources, python_files, session_of


def session_in(root: Path) -> LocalSession:
    """Return the session for the kit in the folder `root`."""
    if (contents().folder / "notebook.json").exists():
        from . import notebook_session

        return notebook_session.session_in(root)
    files = python_files(root)
    session = session_of(answer_sources(files), files, root)
    session.remarks += [
        f"{Path(path).name} is given code, so its original was used, as it will be in grading."
        for path, original in contents().given_sources.items()
        if files.get(PurePosixPath(path), original).strip() != original.strip()
    ]
    return session
