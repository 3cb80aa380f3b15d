"""Hands what was scanned to `arad mark`, as rows like those of a typed answer sheet."""

from collections.abc import Iterator
from pathlib import Path

from autograder.common.sheets import write_sheet

from ..answer_sheet import Row
from ..blank_sheet import question_of
from .answers import WRITTEN
from .bundles import Bundle
from .placing import Placed, Scans

REPORT = "to-check.csv"


def scanned_rows(scans: Scans, placed: Placed) -> list[Row]:
    return [
        scanned_row(scans, student, placed.names.get(student, ""), bundle)
        for student, bundle in placed.scripts.items()
    ]


def scanned_row(scans: Scans, student: str, name: str, bundle: Bundle) -> Row:
    paper = scans.paper(bundle)
    readings = {box: bundle.answer(box) for box in paper.boxes}
    answers = {box: reading.text for box, reading in readings.items()}
    waiting = {
        box: f"{reading.doubt} Settle it with `arad review`, or type it into a sheet."
        for box, reading in readings.items()
        if reading.doubt
    }
    # An empty essay earns 0, but a paper that nobody sat earns no mark at all.
    was_sat = bool(waiting) or any(answers.values())
    for box in answers.keys() - waiting.keys():
        if was_sat and scans.record.slots[question_of(box) - 1].by_hand:
            answers[box] = answers[box] or "0"
    where = bundle.pages[0].source
    return Row(where, student, name, f"{paper.code}!", answers, True, {}, "", waiting)


def write_report(scans: Scans, placed: Placed) -> tuple[Path, int, int]:
    """List what needs a person. Return the file, and how many boxes are doubtful and written."""
    boxes = list(_waiting_boxes(scans, placed))
    doubts = [row for row in boxes if row[-1] != WRITTEN]
    pages = [[page.source, "", "", why] for pages, why, _ in placed.unplaced for page in pages]
    missing = [
        ["", student, "", f"Page {number} has not been scanned."]
        for student, bundle in placed.scripts.items()
        for number in bundle.missing
    ]
    absent = [["", student, "", "No script."] for student in placed.names.keys() - placed.scripts]
    path = scans.store.folder / REPORT
    header = ["scan", "student", "box", "problem"]
    write_sheet(path, [header, *pages, *missing, *doubts, *sorted(absent)])
    return path, len(doubts), len(boxes) - len(doubts)


def _waiting_boxes(scans: Scans, placed: Placed) -> Iterator[list[str]]:
    for student, bundle in placed.scripts.items():
        for box in scans.paper(bundle).boxes:
            if (pages := bundle.pages_with(box)) and (doubt := bundle.answer(box).doubt):
                yield [pages[0].source, student, f"Q{box}", doubt]
