"""The same ten checks on the same submissions, through Arad and five other graders.

Each is timed by its whole command, on two cores, after one untimed submission to warm its caches.
Name some graders as arguments to run only those.
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from .peers.batches import Arad, AradLocating, Nbgrader
from .peers.grader import BIN, Grader, install_peers
from .peers.one_by_one import Check50, GradescopeUtils, Otter, Pytest
from .peers.processes import CORES, Timing, run_all, take_charge
from .peers.task import ACCIDENTS, CHECKS, SOLUTION, make_class

GRADERS: list[type[Grader]] = [
    Arad,
    AradLocating,
    GradescopeUtils,
    Check50,
    Pytest,
    Nbgrader,
    Otter,
]
CLASS_SECONDS = 600
ROUNDS = 3  # in turn, so that a slow spell of the machine falls on all alike


def grade(
    grader: Grader, sources: dict[str, str], patience: float = CLASS_SECONDS
) -> tuple[Timing, dict[str, float | None]]:
    folder = Path(tempfile.mkdtemp(dir=grader.home.parent))
    timing = run_all(grader.commands(sources, folder), patience)
    return timing, {student: grader.score(student, folder) for student in sources}


def warm_up(grader: Grader) -> float:
    """The seconds that a right submission takes alone."""
    timing, scores = grade(grader, {"model": SOLUTION})
    assert scores == {"model": len(CHECKS)}, f"{grader.name} gave the solution {scores}"
    return timing.wall


def race(graders: Sequence[Grader]) -> None:
    timings: dict[Grader, list[Timing]] = {grader: [] for grader in graders}
    agreed: dict[str, float | None] = {}
    for grader in [*graders] * ROUNDS:
        timing, scores = grade(grader, make_class(grader.class_size))
        timings[grader].append(timing)
        for student, score in scores.items():
            assert score is not None, f"{grader.name} did not grade {student}"
            assert score == agreed.setdefault(student, score), f"{grader.name} differs on {student}"
    print(f"Seconds a submission, on {CORES} cores; medians of {ROUNDS} rounds")
    print(f"{'':18}{'students':>9}{'wall':>9}{'CPU':>9}  wall, against the first")
    first = 0.0
    for grader, rounds in timings.items():
        wall = median(timing.wall for timing in rounds) / grader.class_size
        cpu = median(timing.cpu for timing in rounds) / grader.class_size
        first = first or wall
        print(f"{grader.name:18}{grader.class_size:9}{wall:9.4f}{cpu:9.4f}{wall / first:8.1f}x")
    print("Every student has the same marks from every grader.")


def accidents(graders: Sequence[Grader], alone: Sequence[float]) -> None:
    print(f"\nMarks lost, of {len(CHECKS)}. The first three accidents touch one check, the syntax")
    print("error one function of the two, and the last two leave every answer right.")
    print(f"{'':18}" + "".join(f"{name:>14}" for name in ACCIDENTS))
    sources = {f"s{number}": source for number, source in enumerate(ACCIDENTS.values())}
    for grader, seconds in zip(graders, alone, strict=True):
        patience = 3 + seconds * (len(sources) if isinstance(grader, Arad | Nbgrader) else 2)
        timing, scores = grade(grader, sources, patience)
        hung = {folder.name for folder in timing.hung}
        assert hung <= set(sources), f"{grader.name} did not finish its batch in {patience:.0f} s"
        cells = (
            f"hung ({patience:.0f} s)" if student in hung else _lost(score)
            for student, score in scores.items()
        )
        print(f"{grader.name:18}" + "".join(f"{cell:>14}" for cell in cells))


def _lost(score: float | None) -> str:
    return "no result" if score is None else f"{len(CHECKS) - score:g}"


def main() -> None:
    install_peers()
    take_charge()
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        # The peers keep settings and caches at home, and a hung one leaves its temporary files.
        os.environ["HOME"] = os.environ["TMPDIR"] = scratch
        kinds = [kind for kind in GRADERS if kind.name in sys.argv[1:]] or GRADERS
        graders = [kind(Path(scratch, kind.name)) for kind in kinds]
        alone = [warm_up(grader) for grader in graders]
        race(graders)
        accidents(graders, alone)


if __name__ == "__main__":
    main()
