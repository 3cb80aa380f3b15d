"""One question's cases, run on one submission. This runs beside student code."""

import marshal
import os
import random
import site
import sys
from collections.abc import Callable, Iterator
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn, Protocol
from zlib import crc32

from .attempt import (
    RUNAWAYS,
    Harness,
    Printed,
    attempt,
    call_with_arguments,
    describe,
    reply,
    student_environment,
    student_frames,
)
from .plain import to_json
from .program import Place, Program, Unit

# A worker writes lines. Those about loading begin with this; the others answer one case each.
LOADING = b"#"
NOT_TRIED = b"-"


class Job(NamedTuple):
    """All that a worker is told. It holds no test, key or reference."""

    package: str
    units: dict[str, tuple[Any, ...]]  # each a `Unit`, as the plain tuple that marshal takes
    function: tuple[str, str]  # module and name
    harness: tuple[str, str] | None
    groups: list[list[bytes]]  # marshalled cases
    afresh: bool  # load the student's files again before each case
    seconds: float  # of processor time for one case


class Stopwatch(Protocol):
    """Ends a worker that takes too long, in whatever way the platform allows."""

    def start_lap(self) -> None: ...


def stop_worker(
    ending: str,
    frame: FrameType | None,
    student_files: set[str],
    printed: Printed,
    send: Callable[[bytes], object],
) -> NoReturn:
    """Say at which line the code was, and exit. An exception could be caught; this cannot."""
    frames = student_frames(reversed(list(walk_stack(frame))), student_files)
    send(reply(ending, printed=printed.take(), frames=frames))
    os._exit(0)


def allow_for_scripts(on_breakpoint: Callable[..., None]) -> None:
    """Provide `exit()`, which `python -S` lacks, and a debugger that asks for no keyboard."""
    site.setquit()
    sys.breakpointhook = on_breakpoint
    sys.modules["pdb"] = ModuleType("pdb")
    vars(sys.modules["pdb"]).update(set_trace=on_breakpoint, Pdb=object)  # doctest extends `Pdb`


def replies(
    harness: Harness,
    function: Callable[[], Any],
    groups: list[list[bytes]],
    printed: Printed,
    student_files: set[str],
    *,
    seeded: bool = True,
) -> Iterator[bytes]:
    """A line for each case. `function` is asked anew each time for what to call."""
    for group in groups:
        ending = ""
        for case in group:
            if ending in RUNAWAYS:
                yield NOT_TRIED
            elif (target := function()) is None:
                yield reply("missing")
            else:
                if seeded:  # code that breaks ties at random then does the same in a regrade
                    random.seed(crc32(case))
                ending, line = attempt(harness, target, case, printed, student_files)
                yield line


def work(
    job: Job, send: Callable[[bytes], object], watch: Callable[[set[str], Printed], Stopwatch]
) -> None:
    """Load the submission and answer every case. The process should be discarded afterwards."""
    announcing, loaded = True, None

    def report(place: Place, error: BaseException | None) -> None:
        if announcing:
            stopwatch.start_lap()
            failure = [type(error).__name__, describe(error)] if error else []
            send(LOADING + to_json([*place, *failure]).encode())

    def function() -> Any:
        nonlocal loaded
        stopwatch.start_lap()
        if job.afresh:
            program.forget_student_modules()
            loaded = program.look_up(*job.function)
            printed.take()
        return loaded

    program = Program(job.package, {name: Unit(*unit) for name, unit in job.units.items()}, report)
    sys.meta_path.insert(0, program)
    with student_environment() as printed:
        stopwatch = watch(program.student_files, printed)
        random.seed(0)
        loaded = program.look_up(*job.function)
        harness = program.look_up(*job.harness) if job.harness else call_with_arguments
        announcing = False
        send(LOADING)
        printed.take()
        seeded = b"random" in marshal.dumps(job.units)  # seeding is a tenth of a small case's time
        files = program.student_files
        for line in replies(harness, function, job.groups, printed, files, seeded=seeded):
            send(line)
