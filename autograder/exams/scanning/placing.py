"""Finds whose each bundle of pages is. A bundle about which there is any doubt is listed."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from problem_bank.paper.layout import ID

from ..stored import Issued, Record, read_layout
from .bundles import DISAGREE, Bundle, Entries, Printed, bundled
from .store import SET_ASIDE, Page, ScanStore

USUAL_LENGTH = 0.8  # the share of a class whose IDs must be equally long for another to be odd
UNTIED = (
    "Nothing ties it to a student, since the copies are not numbered. If each script was scanned "
    "whole and in order, run `arad scan` on the same files with --in-order."
)
REPLACED = "Its paper has since been replaced in the exam's folder."


class Unplaced(NamedTuple):
    pages: list[Page]
    why: str
    cover: Page  # the one that is likeliest to show the student's name


@dataclass
class Placed:
    """Every scanned page: with its student, or listed, or set aside by a person."""

    scripts: dict[str, Bundle] = field(default_factory=dict)  # by student
    unplaced: list[Unplaced] = field(default_factory=list)
    set_aside: list[Page] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # of the class, by ID


class Scans:
    """The scans of one exam."""

    def __init__(self, exam: Path, record: Record) -> None:
        self.store, self.record = ScanStore(exam), record
        self._printed = cache(lambda name: Printed(read_layout(exam, name)))
        self._papers = {paper.code: paper for paper in record.papers}

    def paper(self, bundle: Bundle) -> Issued:
        return self._papers[bundle.printed.layout.code]

    def place(self) -> Placed:
        seats = (paper.seat for paper in self.record.papers if paper.seat.student)
        placed = Placed(names={s.student: s.name for s in seats} | self.store.class_list())
        entries = self.store.entries()
        read, unread, placed.set_aside = self._sorted(entries)
        bundles = [
            Bundle(self._printed(pages[0].layout), sorted(pages, key=_by_number), entries)
            for pages in bundled(read, self.store.orders(), self._is_named)
        ]
        finder = _Finder(placed.names, bundles)
        claims = defaultdict(list)
        for bundle in bundles:
            student, why = finder.student(bundle, self.paper(bundle).seat.student)
            if student:
                claims[student].append(bundle)
            elif any(page.number in bundle.printed.needed for page in bundle.pages):
                placed.unplaced.append(_listed(bundle, why))
        for student, claimed in sorted(claims.items()):
            if whole := _merged(claimed):
                placed.scripts[student] = whole
            else:
                why = f"Another script also has the ID {student}."
                placed.unplaced += [_listed(bundle, why) for bundle in claimed]
        for page in unread:
            owner = finder.spelled(entries.get((page.id, ID), ""))
            if owner in placed.scripts:
                placed.scripts[owner].extras.append(page)
            else:
                placed.unplaced.append(Unplaced([page], page.problem or REPLACED, page))
        return placed

    def _sorted(self, entries: Entries) -> tuple[list[Page], list[Page], list[Page]]:
        """Return the pages that were read, those that were not, and those that are set aside."""
        read, unread, aside = [], [], []
        for page in self.store.pages():
            if entries.get((page.id, ID)) == SET_ASIDE:
                aside.append(page)
            elif page.layout and self._printed(page.layout).layout.code in self._papers:
                read.append(page)
            elif not page.is_blank:
                unread.append(page)
        return read, unread, aside

    def _is_named(self, page: Page) -> bool:
        return bool(self._papers[self._printed(page.layout).layout.code].seat.student)


class _Finder:
    """Checks a filled-in ID against the class list or, without one, against the other IDs."""

    def __init__(self, names: dict[str, str], bundles: list[Bundle]) -> None:
        self.known = {student.casefold(): student for student in names}
        self.by_digits = defaultdict(list)
        for student in names:
            self.by_digits[re.sub(r"\D", "", student).lstrip("0")].append(student)
        grids = (bundle.scanned(ID).text for bundle in bundles if ID in bundle.printed.boxes)
        lengths = Counter(len(text) for text in grids if text)
        self.usual = [n for n, count in lengths.items() if count >= USUAL_LENGTH * lengths.total()]

    def spelled(self, typed: str) -> str:
        return self.known.get(typed.casefold(), typed)

    def student(self, bundle: Bundle, owner: str) -> tuple[str, str]:
        """Return the student, or else why there is none. `owner` is whom it was printed for."""
        if len(entered := bundle.entered(ID)) > 1:
            return "", "Its pages were given to different students."
        if typed := next(iter(entered), owner):
            return self.spelled(typed), ""
        if ID not in bundle.printed.boxes:
            return "", "Its paper has no grid for the student's ID."
        if not (bundle.pages_with(ID) or bundle.pages[0].copy):
            return "", UNTIED
        digits, doubt = bundle.scanned(ID)
        if not digits:
            return "", f"The ID is in doubt. {doubt}" if doubt else "The ID is not filled in."
        if self.known:
            matches = self.by_digits[digits.lstrip("0")]
            why = f"The ID {digits} is not that of one student on the roster."
            return (matches[0], "") if len(matches) == 1 else ("", why)
        if self.usual and len(digits) not in self.usual:
            return "", f"The ID {digits} is not as long as the others."
        return digits, ""


def _listed(bundle: Bundle, why: str) -> Unplaced:
    return Unplaced(bundle.pages, why, (bundle.pages_with(ID) or bundle.pages)[0])


def _merged(claimed: list[Bundle]) -> Bundle | None:
    """Join one student's bundles, unless they may be two students' scripts."""
    first, *others = claimed
    if not others:
        return first
    if any(other.printed is not first.printed for other in others):
        return None
    pages = sorted((page for bundle in claimed for page in bundle.pages), key=_by_number)
    whole = Bundle(first.printed, pages, first.entries)
    readings = [whole.scanned(box) for box in first.printed.boxes if box != ID]
    if len({page.copy for page in pages}) > 1 or any(r.doubt == DISAGREE for r in readings):
        return None
    # Only a person's word, or ticks that agree, can show that two grids were filled by one hand.
    by_grid = sum(not bundle.entered(ID) for bundle in claimed)
    return whole if by_grid < 2 or any(reading.text for reading in readings) else None


def _by_number(page: Page) -> int:
    return page.number
