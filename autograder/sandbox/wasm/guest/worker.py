"""Prepares the snapshot that every worker starts from, and runs a job in a worker."""

import contextlib
import gc
import importlib
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from os import write
from pathlib import Path
from time import time
from typing import Any

import wit_world  # the build makes it from worker.wit

from . import CANNOT_IMPORT, system
from .library import Library

system.supply_what_is_missing()

from autograder import portable  # noqa: E402
from autograder.portable.environment import Printed, stand_in_for_the_system  # noqa: E402
from autograder.portable.job import unpacked  # noqa: E402
from autograder.portable.limits import WAITING_SECONDS  # noqa: E402
from autograder.portable.stopwatch import Stopwatch  # noqa: E402

from . import given  # noqa: E402, F401

# Any other module is compiled in each worker that imports it, which takes tens of milliseconds.
_POPULAR_MODULES = """
    abc argparse array bisect cmath collections copy dataclasses datetime decimal doctest enum
    fractions functools hashlib heapq itertools logging operator pathlib pickle pprint queue
    socket statistics string timeit typing unittest __future__
""".split()  # noqa: SIM905
_WAITS_WHEN_IMPORTED = "selectors"  # for no time at all, but the host allows no wait
_SHORT_LAP_SECONDS = 0.005
_WATCH_SECONDS = 0.3
_MONITORING_TOOL = 4  # an ID that no debugger or profiler takes


class FuelledStopwatch(Stopwatch):
    """The host counts the fuel, so this has only to tell it where each lap begins."""

    def __init__(self, seconds: float, watch_from: int | None) -> None:
        super().__init__(seconds, 1, self.reply)
        self.watch_from = watch_from
        self.replies = 0
        self.stretched = False
        self.fuelled = self.lap_began = time()

    def reply(self, line: bytes) -> None:
        unsent = memoryview(line + b"\n")
        while unsent:
            unsent = unsent[write(system.REPLIES, unsent) :]
        self.replies += 1
        if self.replies == self.watch_from:
            self._watch()

    def start_lap(self) -> None:
        """Calling the host costs more than a small case does, so very short laps share fuel."""
        self.laps += 1
        self.waited, self.lap_began = 0, time()
        if self.stretched or abs(self.lap_began - self.fuelled) > _SHORT_LAP_SECONDS:
            self.fuelled, self.stretched = self.lap_began, False
            wit_world.start_lap()

    def note_printing(self) -> None:
        if not self.stretched and self.printed.leeway > 1:
            self.stretched = True
            wit_world.stretch_lap()

    def note_waiting(self, seconds: float) -> None:
        self.waited += seconds
        if self.waited > WAITING_SECONDS:
            self.stop("sleep", sys._getframe())

    def _watch(self) -> None:
        """Stop in the next long lap, with the student's frames. Fuel runs out without them."""

        def look(*_: object) -> None:
            if time() > self.lap_began + _WATCH_SECONDS:
                self.stop("time", sys._getframe())

        monitoring: Any = vars(sys)["monitoring"]
        events = monitoring.events.JUMP, monitoring.events.PY_START
        monitoring.use_tool_id(_MONITORING_TOOL, "arad")
        for event in events:
            monitoring.register_callback(_MONITORING_TOOL, event, look)
        self.lap_began = time()
        monitoring.set_events(_MONITORING_TOOL, sum(events))


def prepare(allowed_imports: Sequence[str]) -> type:
    """Load all that a worker needs, and return the class that implements `worker.wit`."""
    library = _load(allowed_imports)

    class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
        def run(self, job: str, watch_from: int | None) -> None:
            _run(job.encode("latin-1"), watch_from, library)

    return WitWorld


def _load(allowed_imports: Sequence[str]) -> Library:
    for name in _job_modules():
        importlib.import_module(name)
    standard = Path(importlib.__path__[0]).parent.iterdir()
    allowed = [place for name in allowed_imports for place in _import_allowed(name)]
    library = Library([*standard, *allowed])
    stand_in_for_the_system(on_breakpoint=lambda *_, **__: None)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), library)
    for name in [*_POPULAR_MODULES, _WAITS_WHEN_IMPORTED]:
        importlib.import_module(name)
    gc.collect()
    gc.freeze()  # or each worker's first collection would copy every page
    return library


def _job_modules() -> Iterator[str]:
    """The modules of `autograder.portable` that define a job."""
    for file in sorted(Path(portable.__path__[0]).rglob("*.py")):
        if "def perform(" in file.read_text("utf-8"):
            parts = file.relative_to(portable.__path__[0]).with_suffix("").parts
            yield ".".join([portable.__name__, *parts]).removesuffix(".__init__")


def _import_allowed(name: str) -> list[Path]:
    """Import a package that the assignment allows, and return its folder or its one file."""
    try:
        importlib.import_module(name)
    except Exception as error:
        print(f"{CANNOT_IMPORT} {name}: {' '.join(str(error).split())[:200]}", flush=True)
        raise
    top = vars(sys.modules[name.partition(".")[0]])
    return [Path(place) for place in top.get("__path__") or [top.get("__file__")] if place]


def _run(packed_job: bytes, watch_from: int | None, library: Library) -> None:
    sys.meta_path.remove(PathFinder)  # the build needed it to the end
    del sys.path[:]
    job = unpacked(packed_job)
    stopwatch = FuelledStopwatch(job.seconds, watch_from)
    keep = Printed.write

    def keep_and_note(printed: Printed, text: str) -> int:
        written = keep(printed, text)
        stopwatch.note_printing()
        return written

    Printed.write = keep_and_note  # type: ignore[assignment]
    library.after_compiling = stopwatch.start_lap  # the Linux sandbox has its modules compiled
    system.report_waits(stopwatch.note_waiting)
    system.keep_raw_output_from_the_replies()
    system.look_like_a_64_bit_python()
    wit_world.start_lap()
    with contextlib.suppress(BaseException):  # the judge sees that replies are missing
        job.perform(stopwatch.reply, stopwatch)
