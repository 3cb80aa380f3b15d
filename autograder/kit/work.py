"""The student's work, as it is saved. A notebook kit has another file in place of this one."""

from pathlib import Path, PurePosixPath

from .contents import contents
from .sitting import Sitting, answer_sources, python_files, sitting_of


def sitting_in(root: Path) -> Sitting:
    """That of the kit in the folder `root`."""
    files = python_files(root)
    sitting = sitting_of(answer_sources(files), files, root)
    sitting.remarks += [
        f"{Path(path).name} is given code, so its original was used, as it will be in grading."
        for path, original in contents().given_sources.items()
        if files.get(PurePosixPath(path), original).strip() != original.strip()
    ]
    return sitting
