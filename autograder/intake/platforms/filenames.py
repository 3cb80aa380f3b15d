"""What each platform writes into the names in its download."""

import contextlib
import re
from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import datetime

from ..names import words


@dataclass(frozen=True, slots=True)
class Label:
    student: str  # for Blackboard, still with the assignment's title in front
    name: str
    file: str  # as the student named it; "" for their folder, or for Blackboard's receipt
    attempt: str = ""
    time: datetime | None = None
    version: int = 0  # Canvas's number for the file, which rises with time
    late: bool | None = None  # only Canvas says


_CANVAS_IDS = re.compile(r"(?=_(\d{1,20})_(?:(\d{1,20})_(.+)|((?:text|link)\.html))\Z)", re.DOTALL)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]{5})_(?:(\d{1,20})_)?(.+)", re.DOTALL)
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))", re.DOTALL | re.ASCII
)
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - (.+?) - ((?:(?! - ).){0,24}\b20\d\d\b(?:(?! - ).){0,24})(?: - (.+))?", re.DOTALL
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def canvas(text: str, known: Container[str] = ()) -> Label | None:
    """Read a file name from a Canvas download.

    A group's name or the file's own name may also have numbers, so prefer a `known` user ID.
    """
    anonymous = _CANVAS_ANONYMOUS.fullmatch(text)
    if anonymous and (anonymous[3] or anonymous[4] in ("text.html", "link.html")):
        late, student, version, file = anonymous.groups()
        return Label(student, "", file, version=int(version or 0), late=bool(late))
    splits = list(_CANVAS_IDS.finditer(text))
    if not splits:
        return None
    ids = max(splits, key=lambda split: (split[1] in known, len(split[1]) > 2))
    front = text[: ids.start()]
    name = front.removesuffix("_LATE")
    return Label(ids[1], name, ids[3] or ids[4], version=int(ids[2] or 0), late=name != front)


def moodle(text: str, known: Container[str] = ()) -> Label | None:
    match = _MOODLE.fullmatch(text)
    return Label(match[2], match[1], match[3] or "") if match else None


def blackboard(text: str, known: Container[str] = ()) -> Label | None:
    if match := _BLACKBOARD.fullmatch(text):
        with contextlib.suppress(ValueError):
            time = datetime.strptime(match[2], "%Y-%m-%d-%H-%M-%S")
            return Label(match[1], "", match[3] or "", match[2], time)
    return None


def brightspace(text: str, known: Container[str] = ()) -> Label | None:
    if match := _BRIGHTSPACE.fullmatch(text):
        return Label(match[1], match[2], match[4] or "", match[3], _brightspace_time(match[3]))
    return None


def _brightspace_time(text: str) -> datetime | None:
    """Read a time such as `Feb 3, 2027 120 PM` (1:20 PM). The day may lead, and PM be absent."""
    match = re.fullmatch(
        r"(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?)) (\d{4}) (\d\d?) ?(\d\d)(?: ?([ap]) ?m)?",
        " ".join(words(text)),
    )
    if match:
        with contextlib.suppress(ValueError):
            month = _MONTHS.index((match[2] or match[3])[:3]) + 1
            hour = int(match[6]) % 12 + 12 * (match[8] == "p") if match[8] else int(match[6])
            return datetime(int(match[5]), month, int(match[1] or match[4]), hour, int(match[7]))
    return None


# The loosest pattern is last, since a student's own file name could look like it.
READERS: dict[str, Callable[[str, Container[str]], Label | None]] = {
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
