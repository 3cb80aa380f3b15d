"""The folder `scans/` of an exam: each page that was read, and what people have said of it."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from autograder.common.disk import digest, write_whole
from autograder.common.errors import UsageError
from autograder.intake.names import safe_id

T = TypeVar("T")
SCANS = "scans"
PIXELS = 2  # to a point, in a stored picture of a page
SET_ASIDE = "set aside"  # an entry that takes a page out of the marking

Style = Literal["tick", "cross", "fill"]
Ink = Style | Literal["writing", "faint", "unclear", "hidden"]


@dataclass(frozen=True)
class Page:
    """One side of a sheet. It has a `layout` if it was read, and otherwise a `problem`."""

    id: str
    source: str  # the file and the page in it, for messages
    layout: str = ""
    number: int = 0
    copy: int = 0
    inks: dict[int, Ink] = field(default_factory=dict)  # by the place of a spot that is not empty
    problem: str = ""
    format: Literal[1] = 1

    @property
    def is_blank(self) -> bool:
        return not (self.layout or self.problem)


@dataclass(frozen=True)
class Entry:
    """What a person typed for one box of one page. An empty text takes an earlier entry back."""

    page: str
    box: str
    text: str
    time: float


_PAGE, _ENTRIES = TypeAdapter(Page), TypeAdapter(list[Entry])
_ORDER, _CLASS = TypeAdapter(list[str]), TypeAdapter(dict[str, str])


class ScanStore:
    """Files are written whole, and each marker has their own, so a shared drive loses nothing."""

    def __init__(self, exam: Path) -> None:
        self.exam, self.folder = exam, exam / SCANS
        self._pages: dict[Path, Page] = {}  # a page is never changed once it is stored

    def has(self, page: str) -> bool:
        return self.picture(page).with_suffix(".json").exists()

    def picture(self, page: str) -> Path:
        return self.folder / "pages" / f"{safe_id(page)}.jpg"

    def add(self, page: Page, picture: bytes = b"") -> None:
        if picture:
            write_whole(self.picture(page.id), picture)
        write_whole(self.picture(page.id).with_suffix(".json"), _PAGE.dump_json(page))

    def pages(self) -> list[Page]:
        paths = sorted(self.folder.glob("pages/*.json"))
        self._pages = {path: self._pages.get(path) or _read(path, _PAGE) for path in paths}
        return list(self._pages.values())

    def add_order(self, pages: Sequence[str]) -> None:
        """Record that these pages were scanned with each script's pages together and in order."""
        write_whole(self.folder / "order" / f"{digest(pages)}.json", json.dumps(pages).encode())

    def orders(self) -> list[list[str]]:
        return [_read(path, _ORDER) for path in sorted(self.folder.glob("order/*.json"))]

    def set_class_list(self, names: dict[str, str]) -> None:
        write_whole(self.folder / "class.json", _CLASS.dump_json(names, indent=1))

    def class_list(self) -> dict[str, str]:
        """Return each student's name by their ID, if `arad scan` was given a roster."""
        path = self.folder / "class.json"
        return _read(path, _CLASS) if path.exists() else {}

    def enter(self, marker: str, pages: Sequence[str], box: str, text: str) -> None:
        from filelock import FileLock

        path = self.folder / "entries" / f"{safe_id(marker)}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            # Another marker's clock may be ahead, and the last word must still be the last.
            now = max([time.time(), *(entry.time + 0.001 for entry in self._entries())])
            own = _read(path, _ENTRIES) if path.exists() else []
            write_whole(path, _ENTRIES.dump_json(own + [Entry(p, box, text, now) for p in pages]))

    def entries(self) -> dict[tuple[str, str], str]:
        """Return the latest text for each page and box."""
        in_order = sorted(self._entries(), key=lambda entry: entry.time)
        return {(entry.page, entry.box): entry.text for entry in in_order}

    def _entries(self) -> list[Entry]:
        paths = sorted(self.folder.glob("entries/*.json"))
        return [entry for path in paths for entry in _read(path, _ENTRIES)]


def _read(path: Path, adapter: TypeAdapter[T]) -> T:
    try:
        return adapter.validate_json(path.read_bytes())
    except ValidationError:
        raise UsageError(f"{path} is damaged. Restore it from a copy.") from None
