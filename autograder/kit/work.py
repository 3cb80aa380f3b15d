"""The student's work, as it is saved. A notebook kit has another file in place of this one."""

from pathlib import Path

from .contents import contents
from .sitting import Sitting, in_use, sitting_of


def sitting_in(root: Path) -> Sitting:
    """That of the kit in the folder `root`."""
    kit = contents()
    paths = [*sorted(root.glob("*.py")), *sorted((root / kit.package).glob("*.py"))]
    texts = {path.name: path.read_text("utf-8-sig", errors="replace") for path in paths}
    given = {
        Path(path).name: text
        for path, text in kit.given_sources.items()
        if path.startswith(f"{kit.package}/")
    }
    own = {name: text for name, text in texts.items() if name not in given}
    sitting = sitting_of(in_use(own, list(kit.files.values())), root)
    sitting.remarks += [
        f"{name} is given code, so its original was used, as it will be in grading."
        for name, original in given.items()
        if texts.get(name, original).strip() != original.strip()
    ]
    return sitting
