"""Finds the students in a class folder, or in a zip of one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from autograder.common.errors import UsageError
from autograder.portable.results import Doubt

from .files import UNREAD, Files, Part, Refused, could_hold_work, read_files, read_parts
from .kinds import FileKind, kind_of, stem_of
from .listing import Item, visible
from .names import safe_id, tagged, uncopied

_SUBMISSIONS = (FileKind.PYTHON, FileKind.NOTEBOOK, FileKind.ZIP, FileKind.TAR)


@dataclass(frozen=True, slots=True)
class Entry:
    """One student's submission. It is small, and can be read in any process on this machine."""

    student: str  # safe as a folder's name
    path: Path | None = None  # None if nothing was handed in. For the files, use `read`
    problem: str = ""  # why it cannot be graded, if that is known already; the student sees it
    submitted_at: datetime | None = None  # if naive, in the course's time zone
    name: str = ""
    parts: tuple[Part, ...] | None = None  # the student's share of `path`, if it is not all theirs
    team: str = ""  # set if the work is a team's
    notes: tuple[str, ...] = ()  # for staff alone
    unclaimed: bool = False  # there is a roster, and no single row of it matches
    late: bool | None = None  # what the platform says, if anything
    group_number: str = ""  # Moodle's number for the team, if the work was handed in as a team's
    doubts: tuple[Doubt, ...] = ()  # about whether these are all the files to grade
    passed_over: tuple[str, ...] = ()  # names of the student's other files, which are not read
    ids: tuple[str, ...] = ()  # all that the download has for the student, if it has more than one
    canvas_files: tuple[str, ...] = ()  # the uploads, as Canvas's download names them

    @property
    def missing(self) -> bool:
        return self.path is None

    def read(self) -> Files:
        """Return the files to grade, or raise `Refused` with the reason why there are none."""
        if self.problem or self.path is None:
            raise Refused(self.problem or "Nothing was handed in.")
        files = read_files(self.path) if self.parts is None else read_parts(self.parts)
        return dict.fromkeys(map(PurePosixPath, self.passed_over), UNREAD) | files

    def noting(self, note: str) -> "Entry":
        return replace(self, notes=(*self.notes, note))


def class_entries(path: Path, items: list[Item], expected: Collection[str]) -> list[Entry]:
    """Make one entry for each student. Their ID is the item's name without `.zip` or `.py`.

    `expected` names what a submission holds, to tell one student from a folder of them.
    """
    items = visible(items)
    while not path.is_dir() and (inner := _unwrapped(items, expected)):
        items = inner
    if not items:
        raise UsageError(f"{path} holds no submissions.")
    found: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        whole = item.is_folder or item.is_stray
        found[item.name if whole else stem_of(item.name)].append(item)
    entries = [_entry(path, student, theirs) for student, theirs in found.items()]
    return entries if path.is_dir() else kept_apart(entries)


def kept_apart(entries: list[Entry], settled: Iterable[Entry] = ()) -> list[Entry]:
    """Make the entries' IDs differ from each other and from `settled`, even ignoring case."""
    counts = Counter(entry.student.casefold() for entry in (*entries, *settled))
    seen: Counter[str] = Counter()
    apart = []
    for entry in entries:
        if counts[entry.student.casefold()] > 1:
            seen[entry.student] += 1
            mark = f"{entry.student} {entry.name} {seen[entry.student]}"
            entry = replace(entry, student=tagged(entry.student, mark))
        apart.append(entry)
    return apart


def _unwrapped(items: list[Item], expected: Collection[str]) -> list[Item]:
    """Return the contents of the class's folder, if the zip holds that folder and nothing else."""
    strays = [item for item in items if item.is_stray or not _is_usable(item)]
    rest = [item for item in items if not item.is_stray and _is_usable(item)]
    if len(rest) != 1 or not rest[0].is_folder:
        return []
    inner = visible(rest[0].children())
    stems = [stem_of(uncopied(item.name)).lower() for item in inner]
    return [] if not inner or any(stem in expected for stem in stems) else inner + strays


def _is_usable(item: Item) -> bool:
    return item.is_folder or kind_of(item.name) in _SUBMISSIONS


def _entry(path: Path, student: str, items: list[Item]) -> Entry:
    usable = list(filter(_is_usable, items))
    item = (usable or items)[0]
    problem = ""
    if item.is_stray:
        problem = f"{item.name} points outside the archive."
    elif len(usable) > 1:
        problem = f"Both {usable[0].name} and {usable[1].name} have this ID."
    elif not usable:
        problem = f"{item.name} is not a folder, a zip, a notebook or a Python file."
    elif item.on_disk and item.on_disk.is_symlink():
        problem = f"{item.name} is a link."
    others = tuple(each.name for each in items if each is not item and could_hold_work(each.name))
    if item.on_disk:
        return Entry(safe_id(student, portable=False), item.on_disk, problem, passed_over=others)
    return Entry(safe_id(student), path, problem, parts=item.named(""), passed_over=others)
