"""The job that tries edited programs on some cases. This runs beside student code."""

import random
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple
from zlib import crc32

from .. import plain
from ..attempt import RUNAWAYS, Harness, attempt, call_with_arguments
from ..environment import student_environment
from ..job import LOADING, NOT_TRIED, Send
from ..loader import CompiledModule, ModuleLoader
from ..stopwatch import Stopwatch
from .edits import Splice
from .meter import LOADING_STEPS, Meter, compile_metered
from .schema import Program, variant_programs


class TrialJob(NamedTuple):
    """For each variant it writes `LOADING`, and then a line for each case.

    That line has the steps taken, 1 if they ran out or else 0, what was observed, and the reply,
    with tabs between them. A variant that does not compile has no such lines.
    """

    package: str
    units: dict[str, tuple[Any, ...]]  # each a `CompiledModule`, as a plain tuple
    function: tuple[str, str]  # module and name
    harness: tuple[str, str] | None
    sources: dict[str, str]  # by module name; these take the place of their units
    variants: list[tuple[str, list[tuple[Any, ...]]]]  # with the splices as plain tuples
    cases: list[tuple[bytes, int, str]]  # each marshalled, with its limit of steps and its group
    observed: bool
    afresh: bool  # load the program again before each case
    seconds: float

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        """After a runaway, the later cases of the same group are left out, unless it is ""."""
        meter = Meter()
        units = {name: CompiledModule(*unit) for name, unit in self.units.items()}
        loader = ModuleLoader(self.package, units, lambda place, error: None)
        sys.meta_path.insert(0, loader)
        seeded = any("random" in text for text in self.sources.values())
        loaded = None
        with student_environment() as printed:
            for program in self._programs():
                send(LOADING)
                if program is None:
                    continue
                abandoned = None
                for case, limit, group in self.cases:
                    if group == abandoned:
                        send(NOT_TRIED)
                        continue
                    stopwatch.start_lap()
                    if self.afresh or program is not loaded:
                        loader.replace(loaded := program)
                        function, harness = self._load(loader, meter)
                    if seeded:
                        random.seed(crc32(case))
                    meter.start(limit)
                    ending, reply = attempt(harness, function, case, printed, self.sources)
                    if group and (meter.exhausted or ending in RUNAWAYS):
                        abandoned = group
                    seen = plain.dumps(meter.observation()).encode() if self.observed else b""
                    send(b"%d\t%d\t%b\t%b" % (meter.steps, meter.exhausted, seen, reply))

    def _programs(self) -> Iterable[Program | None]:
        if self.observed:
            return [
                {m: compile_metered(text, m, observed=True) for m, text in self.sources.items()}
            ]
        variants = [(file, [*map(Splice._make, splices)]) for file, splices in self.variants]
        return variant_programs(self.sources, variants)

    def _load(self, loader: ModuleLoader, meter: Meter) -> tuple[Any, Harness]:
        meter.start(LOADING_STEPS)
        function = loader.look_up(*self.function)
        harness = loader.look_up(*self.harness) if self.harness else call_with_arguments
        meter.end_waits()
        return function, harness
