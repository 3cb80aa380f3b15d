"""Gathers scanned pages into bundles: the pages of one printed copy, with what is in its boxes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from problem_bank.paper.layout import ID, Layout, Spot

from .answers import WRITTEN, Reading, read_box, usual_style
from .store import Ink, Page, Style

Entries = Mapping[tuple[str, str], str]
BLANK = "(blank)"  # an entry which says that a box is empty
DISAGREE = "Two scans of it disagree."


class Printed:
    """A layout, arranged for looking up its boxes."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.boxes: dict[str, dict[int, Spot]] = defaultdict(dict)
        for index, spot in enumerate(layout.spots):
            self.boxes[spot.box][index] = spot
        self.pages_of = {box: {s.page for s in spots.values()} for box, spots in self.boxes.items()}
        self.needed = {spot.page for spot in layout.spots}


@dataclass
class Bundle:
    printed: Printed
    pages: list[Page]  # a page that was scanned twice is here twice
    entries: Entries
    extras: list[Page] = field(default_factory=list)  # unread pages that a person has added

    @property
    def key(self) -> str:
        """A name for the bundle that does not tell whose it is."""
        return self.pages[0].id

    def pages_with(self, box: str) -> list[Page]:
        return [page for page in self.pages if page.number in self.printed.pages_of.get(box, ())]

    @property
    def missing(self) -> list[int]:
        return sorted(self.printed.needed - {page.number for page in self.pages})

    def entry_pages(self, box: str) -> list[str]:
        """Return the pages with which an entry is kept. If the box was not scanned, any will do."""
        return [page.id for page in (box != ID and self.pages_with(box)) or self.pages]

    def entered(self, box: str) -> set[str]:
        """Return what people have typed for a box."""
        return {self.entries.get((page, box), "") for page in self.entry_pages(box)} - {""}

    def answer(self, box: str) -> Reading:
        """Return what a person typed for a box, or else what the machine read."""
        entered = self.entered(box)
        if len(entered) > 1:
            return Reading(doubt="Two scans of it were given different entries.")
        if entered:
            return Reading("" if entered == {BLANK} else entered.pop())
        return self.scanned(box)

    def scanned(self, box: str) -> Reading:
        """Read a box from all its scans.

        A clear scan overrides a poor one, and clear ones must agree.
        """
        wanted, pages = self.printed.pages_of[box], self.pages_with(box)
        if absent := wanted - {page.number for page in pages}:
            return Reading(doubt=f"Page {min(absent)} has not been scanned.")
        if len(wanted) > 1:
            return Reading(doubt="It runs over two pages.")
        spots, style = self.printed.boxes[box], self._styles[box == ID]
        readings = {
            read_box([(spot, page.inks.get(index)) for index, spot in spots.items()], style)
            for page in pages
        }
        clear = [reading for reading in readings if not reading.doubt]
        if len(clear) > 1:
            return Reading(doubt=DISAGREE)
        # A blank may be a scan too pale to show the ink that another scan shows.
        if clear and (clear[0].text or len(readings) == 1):
            return clear[0]
        return Reading(doubt=WRITTEN) if Reading(doubt=WRITTEN) in readings else max(readings)

    @cached_property
    def _styles(self) -> dict[bool, Ink]:
        """How the student marks the answers, and how the grid for their ID."""
        layout, inks = self.printed.layout, defaultdict(list)
        for page in {page.number: page for page in self.pages}.values():
            for index, ink in page.inks.items():
                inks[layout.spots[index].box == ID].append(ink)
        asked: Style = "fill" if layout.has_form else "tick"
        return {False: usual_style(inks[False], asked), True: usual_style(inks[True], "fill")}


def bundled(
    pages: Sequence[Page], orders: Sequence[Sequence[str]], is_named: Callable[[Page], bool]
) -> Iterator[list[Page]]:
    """Group pages by their code if it is one copy's alone, and else by the order of scanning."""
    coded = defaultdict(list)
    loose = {}
    for page in pages:
        if page.copy or is_named(page):
            coded[page.layout, page.copy].append(page)
        else:
            loose[page.id] = page
    yield from coded.values()
    for order in sorted(orders, key=len, reverse=True):
        stack = [loose.pop(name) for name in order if name in loose]
        yield from min(_runs(stack), _runs(stack[::-1]), key=len)  # a stack may be fed backwards
    yield from ([page] for page in loose.values())


def _runs(stack: Sequence[Page]) -> list[list[Page]]:
    """Split a stack wherever the paper changes or the page numbers stop rising."""
    runs: list[list[Page]] = []
    for page in stack:
        if runs and runs[-1][-1].layout == page.layout and runs[-1][-1].number < page.number:
            runs[-1].append(page)
        else:
            runs.append([page])
    return runs
