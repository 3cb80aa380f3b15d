"""Recognises a platform's download, and finds each student's latest attempt in it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path, PurePosixPath

from autograder.portable.results import Doubt

from ..archives import escapes
from ..entries import Entry, class_entries, kept_apart
from ..files import MAX_ENTRIES, Part, in_litter, is_wanted, walk
from ..listing import Item, list_items, visible
from ..names import LONGEST_NAME, safe_id, uncopied
from . import gradescope
from .filenames import READERS, Label
from .receipts import Labelled, with_receipts

MAX_WRAPPERS = 5


def read_download(
    path: Path,
    expected: Collection[str] = (),
    known: Container[str] = (),
    ignore: Collection[Path] = (),
) -> tuple[str, list[Entry], list[Entry]]:
    """Return the platform ("" for a plain class), its students, and the files of no student.

    `expected` holds the stems of the files that students hand in, and `known` the roster's IDs.
    """
    items = list_items(path, ignore)
    for level, outside in _levels(items):
        if gradescope.is_export(level):
            platform, (entries, strays) = "Gradescope", gradescope.read_export(path, level)
        else:
            platform, labelled, strays = _recognise(level, known)
            labelled = with_receipts(labelled, known) if platform == "Blackboard" else labelled
            entries = [_entry(path, theirs, expected) for theirs in _by_student(labelled)]
        if platform:
            problem = f"Its name is not one that {platform} gives, so it is no student's."
            unowned = [Entry(safe_id(item.name), path, problem) for item in strays + outside]
            return platform, kept_apart(entries), unowned
    return "", class_entries(path, items, expected), []


def _by_student(labelled: Labelled) -> list[Labelled]:
    students: dict[str, Labelled] = defaultdict(list)
    for label, item in labelled:
        students[label.student].append((label, item))
    return list(students.values())


def _recognise(items: list[Item], known: Container[str]) -> tuple[str, Labelled, list[Item]]:
    """Find the platform that named at least half of the items."""
    for platform, read in READERS.items():
        labels = [read(item.name, known) if _is_legible(item) else None for item in items]
        labelled = [(label, item) for label, item in zip(labels, items, strict=True) if label]
        strays = visible(item for label, item in zip(labels, items, strict=True) if not label)
        if labelled and len(labelled) >= len(strays) and _is_plausible(platform, labelled):
            return platform, labelled, strays
    return "", [], []


def _levels(items: list[Item]) -> Iterator[tuple[list[Item], list[Item]]]:
    """Yield the items, then those inside each wrapping folder, with all that lies outside it."""
    outside: list[Item] = []
    for _ in range(MAX_WRAPPERS):
        # Not all that starts with a dot is litter: some students have "." for a first name.
        items = [i for i in items if not i.name.startswith("._") and i.name != "index.html"]
        yield items, outside
        folders = [item for item in visible(items) if item.is_folder]
        if len(folders) != 1 or (folders[0].on_disk and folders[0].on_disk.is_symlink()):
            break
        beside = [item for item in visible(items) if not item.is_folder]
        if any(is_wanted(item.name) for item in beside):
            break
        outside += beside
        items = folders[0].children()


def _is_legible(item: Item) -> bool:
    return not item.is_stray and len(item.name) <= LONGEST_NAME


def _is_plausible(platform: str, labelled: Labelled) -> bool:
    """Rule out IDs such as `cs_101_2027_jdoe`, which only look like Canvas's file names.

    In a real Canvas download, the numbers differ from file to file.
    """
    numbers = [(label.student, label.version) for label, item in labelled if not item.is_folder]
    return platform != "Canvas" or len(numbers) == 1 or len(set(numbers)) > 1


def _entry(path: Path, labelled: Labelled, expected: Collection[str]) -> Entry:
    attempts: dict[str, Labelled] = defaultdict(list)
    for label, item in sorted(labelled, key=lambda pair: pair[0].time or datetime.min):
        attempts[label.attempt].append((label, item))
    parts = {attempt: _parts(theirs, expected) for attempt, theirs in attempts.items()}
    names = {attempt: _file_names(theirs) for attempt, theirs in parts.items()}
    usable = [attempt for attempt in attempts if any(map(_counts, names[attempt]))]
    latest = (usable or list(attempts))[-1]
    label = attempts[latest][-1][0]
    doubts = _doubts(latest, names)
    problem, notes = "", [doubt.reason for doubt in doubts]
    if len(names) > 1:
        notes.insert(0, f"Of {len(names)} attempts, that of {latest} was graded.")
    if late := any(other.late for other, _ in labelled):
        notes.append("Canvas marks it late.")
    if len(owners := {other.name for other, _ in labelled} - {""}) > 1:
        problem = "Files under different names have this ID."
        notes.append(f"The names are {', '.join(sorted(owners))}.")
    elif not usable:
        held = ", ".join(sorted(names[latest])[:3]) or "no files"
        problem = f"There is no Python file, notebook or zip in it. It holds {held}."
    elif len(usable) > 1 and any(attempts[attempt][0][0].time is None for attempt in usable):
        problem = f"The dates {' and '.join(usable[-2:])} cannot be ordered. Remove the earlier."
    elif label.attempt and not label.time:
        notes.append(f"Its date, {label.attempt}, was not understood.")
    return Entry(
        safe_id(label.student),
        path,
        problem,
        submitted_at=label.time,
        name=label.name,
        parts=parts[latest],
        notes=tuple(notes),
        late=late or label.late,
        doubts=doubts,
        canvas_files=tuple(item.name for other, item in labelled if other.version),
    )


def _counts(name: str) -> bool:
    return is_wanted(name) or escapes(name) or not name


def _parts(attempt: Labelled, expected: Collection[str]) -> tuple[Part, ...]:
    files: dict[object, tuple[Part, ...]] = {}
    for place, (label, item) in enumerate(sorted(attempt, key=lambda pair: pair[0].version)):
        if label.version:  # a later upload of the same file replaces the earlier
            name = _original(label, expected)
            files[name] = item.named(name)
        elif label.file or item.is_folder:
            files[place] = item.named(label.file)
    return tuple(part for parts in files.values() for part in parts)


def _original(label: Label, expected: Collection[str]) -> str:
    """Remove Canvas's `-1` from a file name, unless it may be the student's, as in `part-1.py`."""
    plain = PurePosixPath(uncopied(label.file))
    return plain.name if plain.stem.lower() in expected else label.file


def _file_names(parts: tuple[Part, ...]) -> set[str]:
    names = (part.name for part in islice(walk(parts), MAX_ENTRIES))
    return {name for name in names if escapes(name) or not in_litter(name)}


def _doubts(latest: str, names: dict[str, set[str]]) -> tuple[Doubt, ...]:
    """Find the work that another attempt has and the graded one may lack."""
    if len(names) == 1:
        return ()
    reasons = ["What came later holds nothing to grade."] if latest != list(names)[-1] else []
    graded = {uncopied(name) for name in names[latest]}
    earlier = {uncopied(name) for files in names.values() for name in files if is_wanted(name)}
    if dropped := sorted(earlier - graded):
        reasons.append(f"Only an earlier attempt has {', '.join(dropped[:5])}.")
    remedy = "Put the files that should count into the latest attempt, in the download."
    return tuple(Doubt(reason, remedy) for reason in reasons)
