"""How often the scanner misreads simulated ticks, and how often it asks a person.

Run as `python -m benchmarks.bench_misreads [tuned] [SCRIPTS]`. Each kind of damage gets that many
midterms with ticks, and as many answer forms. A box is misread if the scanner is sure of something
other than what the simulated student meant.
"""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium

from autograder.exams.scanning.answers import read_box
from autograder.exams.scanning.bundles import Bundle, Printed
from autograder.exams.scanning.reading import read_picture
from autograder.exams.scanning.sources import render
from autograder.exams.stored import LAYOUTS, blank_paper, read_layout
from problem_bank.paper.layout import ID, Spot

from .simulated_scripts import HELD_OUT, TUNED_TO, ZOOM, Damage, Pen, Picture, Random
from .usage import arad

AWKWARD = 0.2  # the share of boxes with a mark that is faint, ringed or taken back


def marks_for(spots: list[Spot], style: str, rng: Random) -> Iterator[tuple[Spot, str, bool]]:
    """Yield each mark in a box, and whether the student means it as an answer."""
    if spots[0].kind == "any":
        chosen = [spot for spot in spots[:-1] if rng.random() < 0.4]
    elif spots[0].kind == "one":
        chosen = [spots[rng.integers(len(spots))]]
    else:
        digits = {spot.place: str(rng.integers(10)) for spot in spots}
        chosen = [s for s in spots if s.kind == "digit" and digits[s.place] == s.value]
        chosen += [s for s in spots if s.value == "-" and rng.random() < 0.2]
    if rng.random() < AWKWARD:
        odd = spots[rng.integers(len(spots))]
        if odd in chosen:
            chosen.remove(odd)
            yield odd, str(rng.choice([f"faint {style}", "ring"])), True
        else:
            undone = [f"{style}+strike", f"faint {style}", f"{style}+scribble"]
            yield odd, str(rng.choice(undone)), False
    yield from ((spot, style, True) for spot in chosen)


def sit(printed: Printed, pages: dict[int, Picture], rng: Random) -> dict[str, tuple[str, bool]]:
    """Fill in the pages. Return what each box means, and whether all its marks are plain."""
    habit = "fill" if printed.layout.has_form else str(rng.choice(["tick"] * 3 + ["cross", "fill"]))
    seed, meant = int(rng.integers(2**32)), {}
    pens = {number: Pen(page, np.random.default_rng(seed)) for number, page in pages.items()}
    for box, numbered in printed.boxes.items():
        spots, style = list(numbered.values()), "fill" if box == ID else habit
        if spots[0].page not in pens:
            continue
        if spots[0].kind == "written":
            text = str(rng.choice(["", "1", "-", "12", "S, A"]))
            pens[spots[0].page].write(spots[0], text)
            meant[box] = text, True
            continue
        marks = list(marks_for(spots, style, rng))
        for spot, mark, _ in marks:
            pens[spot.page].draw(spot, mark)
        answers = {spot for spot, _, is_answer in marks if is_answer}
        reading = read_box([(spot, "fill" if spot in answers else None) for spot in spots], "fill")
        meant[box] = reading.text, all(mark == style for _, mark, _ in marks)
    return meant


def measure(exam: Path, damage: Damage, scripts: int, rng: Random) -> Counter[str]:
    name = min((exam / LAYOUTS).glob("*.json")).stem
    printed, document = (
        Printed(read_layout(exam, name)),
        pdfium.PdfDocument(blank_paper(exam, name)),
    )
    numbers = {spot.page for spot in printed.layout.spots if spot.kind != "written"}
    blanks = {number: render(document[number - 1], ZOOM) for number in sorted(numbers)}
    counts: Counter[str] = Counter()
    for _ in range(scripts):
        pages = {number: blank.copy() for number, blank in blanks.items()}
        meant = sit(printed, pages, rng)
        scans = [next(read_picture(exam, damage(p, rng), "", ""))[0] for p in pages.values()]
        bundle = Bundle(printed, [page for page in scans if page.layout], {})
        counts.update({"pages": len(scans), "pages listed": len(scans) - len(bundle.pages)})
        for box, (text, is_plain) in meant.items():
            if bundle.pages_with(box):
                counts += _tally(bundle, box, text, is_plain)
    return counts


def _tally(bundle: Bundle, box: str, meant: str, is_plain: bool) -> Counter[str]:
    spots, (text, doubt) = list(bundle.printed.boxes[box].values()), bundle.scanned(box)
    if spots[0].kind == "written":
        kind = "written" if meant else "empty"
        return Counter([kind, f"{kind} asked" if doubt else f"{kind} taken as blank"])
    kind = "plain" if is_plain else "awkward"
    outcome = "asked" if doubt else "right" if text == meant else "MISREAD"
    return Counter({"ticks": len(spots), kind: 1, f"{kind} {outcome}": 1})


def main() -> None:
    cv2.setNumThreads(1)
    damages = TUNED_TO if "tuned" in sys.argv else HELD_OUT
    scripts = int(sys.argv[-1]) if sys.argv[-1].isdigit() else 5
    with tempfile.TemporaryDirectory() as name:
        os.environ["ARAD_HOME"] = str(Path(name, "home"))
        for out, options in {"ticks": (), "form": ("--form",)}.items():
            arad("exam", "midterm", "--versions", "1", *options, "--out", out, cwd=Path(name))
            for damage in damages:
                rng = np.random.default_rng(list(damage.__name__.encode()))
                counts = measure(Path(name, out), damage, scripts, rng)
                print(out, damage.__name__, dict(sorted(counts.items())), flush=True)


if __name__ == "__main__":
    main()
