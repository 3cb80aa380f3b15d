"""Reads files of scans into an exam's folder. Pages that are already there are passed over."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import pypdfium2 as pdfium

from autograder.common.disk import files_in
from autograder.common.errors import UsageError
from autograder.common.processes import spawned_map
from problem_bank.paper.page_codes import PageCode

from ..printing import Track
from ..stored import blank_paper, read_layout
from .alignment import Blank, Corners, aligned, find_codes, is_empty
from .ink import TRACE, Guide, read_inks
from .sources import Grey, PageLoader, Source, open_source, render
from .store import PIXELS, Page, ScanStore

BATCH = 20  # pages that a process is given at once
NO_CODE = "No code could be read on it. It may be a poor scan, or the back of a page."
OTHER_EXAM = "It was not printed from this exam's folder."
NO_MATCH = "It does not line up with the printed page. Scan it again, flat and whole."
NO_GREYS = (
    "It has pages in black and white, which can lose a faint pencil mark. Scan them again in grey "
    "or, if the students wrote in pen, add --in-pen."
)

_DIGITS = re.compile(r"\d+")

Job = tuple[Source, int]


class Outcome(NamedTuple):
    new: int  # pages
    known: int
    errors: list[str]  # one for each file or page that could not be opened


def read_files(
    exam: Path, paths: Sequence[Path], *, in_order: bool, in_pen: bool, jobs: int, track: Track
) -> Outcome:
    store, sources, errors = ScanStore(exam), {}, []
    for path in _in_name_order(paths):
        try:
            source = open_source(path)
            sources[source.digest] = source
        except UsageError as error:
            errors.append(str(error))
    everything = [(source, index) for source in sources.values() for index in range(source.count)]
    waiting = [
        (source, index) for source, index in everything if not store.has(source.page_id(index))
    ]
    batches = [waiting[start : start + BATCH] for start in range(0, len(waiting), BATCH)]
    done = spawned_map(partial(_read_batch, exam, in_pen=in_pen), batches, jobs=jobs)
    failed = [error for batch in track(done, "Reading", len(batches)) for error in batch]
    if in_order and everything:
        store.add_order([source.page_id(index) for source, index in everything])
    return Outcome(len(waiting) - len(failed), len(everything) - len(waiting), errors + failed)


def _in_name_order(paths: Sequence[Path]) -> Iterator[Path]:
    """In a folder, scan2 comes before scan10."""
    for path in paths:
        found = (file for file in files_in([path]) if file.name.lower() != "thumbs.db")
        yield from sorted(found, key=lambda file: _DIGITS.sub(lambda n: n[0].zfill(20), str(file)))


def _read_batch(exam: Path, batch: list[Job], *, in_pen: bool) -> list[str]:
    cv2.setNumThreads(1)  # the processes already use every core
    store, errors = ScanStore(exam), []
    with PageLoader() as loader:
        for source, index in batch:
            name, where = source.page_id(index), source.describe(index)
            try:
                picture = loader.load(source, index)
                found = list(read_picture(exam, picture, name, where))
            except UsageError as error:
                errors.append(str(error))
                continue
            if found[0][0].layout and not in_pen and not _has_greys(picture):
                errors.append(f"{source.path.name}: {NO_GREYS}")
                continue
            for page, jpeg in reversed(found):  # the first says that the whole picture was read
                store.add(page, jpeg)
    return errors


def read_picture(exam: Path, picture: Grey, name: str, source: str) -> Iterator[tuple[Page, bytes]]:
    """Yield each page in the picture, with a JPEG of it. An open booklet shows two."""
    codes = find_codes(picture)
    if not codes:
        is_blank = is_empty(picture)
        page = Page(name, source, problem="" if is_blank else NO_CODE)
        yield page, b"" if is_blank else _jpeg(picture)
    for extra, (code, corners) in enumerate(sorted(codes.items())):
        yield _read_page(exam, picture, code, corners, name + f"-{extra}" * bool(extra), source)


def _read_page(
    exam: Path, picture: Grey, code: PageCode, corners: Corners, name: str, source: str
) -> tuple[Page, bytes]:
    guide = blank_paper(exam, code.layout).exists() and _guide(exam, code.layout, code.page)
    if not guide:
        return Page(name, source, problem=OTHER_EXAM), _jpeg(picture)
    if (dark := aligned(picture, corners, guide.blank)) is None:
        return Page(name, source, problem=NO_MATCH), _jpeg(picture)
    page = Page(name, source, code.layout, code.page, code.copy, read_inks(dark, guide))
    _, clean = cv2.threshold(dark, TRACE // 2, 0, cv2.THRESH_TOZERO)  # white paper takes less room
    return page, _jpeg(255 - clean)


@lru_cache(24)
def _guide(exam: Path, name: str, number: int) -> Guide | None:
    layout = _layout(exam, name)
    if not 1 <= number <= layout.pages:
        return None
    spots = {index: spot for index, spot in enumerate(layout.spots) if spot.page == number}
    try:
        with closing(pdfium.PdfDocument(blank_paper(exam, name))) as document:
            return Guide(Blank(render(document[number - 1], PIXELS)), spots)
    except pdfium.PdfiumError:
        raise UsageError(f"{blank_paper(exam, name)} is damaged. Restore it from a copy.") from None


_layout = lru_cache(24)(read_layout)


def _has_greys(picture: Grey) -> bool:
    sample = picture[::5, ::5]
    return bool(((sample > 60) & (sample < 195)).sum() > (sample <= 60).sum() / 20)


def _jpeg(picture: Any) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 50])[1].tobytes()
