"""The jobs that a worker can be given. None holds a test, a key or the reference."""

import importlib
import marshal
import random
import sys
from binascii import b2a_base64
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol
from zlib import crc32

from .attempt import RUNAWAYS, Harness, attempt, call_with_arguments, describe, reply
from .environment import Printed, student_environment
from .limits import COMPILE_SECONDS
from .loader import CompiledModule, ModuleLoader, Place
from .plain import to_json
from .source import compile_in_blocks, compile_tolerantly
from .stopwatch import Stopwatch

# A worker writes lines. Those about loading begin with this; the others answer one case each.
LOADING = b"#"
# This fills the place of a case that follows a runaway. Anywhere else it is an unreadable reply.
NOT_TRIED = b"-"

Send = Callable[[bytes], object]


class Job(Protocol):
    """A named tuple of values that marshal can write. Its worker is discarded afterwards."""

    @property
    def seconds(self) -> float:
        """The processor time for one lap of the stopwatch."""

    def perform(self, send: Send, stopwatch: Stopwatch) -> None: ...

    def __iter__(self) -> Iterator[Any]: ...


class Transcript(NamedTuple):
    """What a worker wrote, and the ending to assume for a case that it left unanswered."""

    lines: list[bytes]
    ending: str = "died"
    seconds: float = 0  # spent computing or blocked, but not waiting for a busy processor


# Runs a job in a new worker, which is stopped after the given seconds in all.
RunJob = Callable[[Job, float], Transcript]


def packed(job: Job) -> bytes:
    return marshal.dumps((type(job).__module__, type(job).__name__, tuple(job)))


def unpacked(data: bytes) -> Job:
    module, name, fields = marshal.loads(data)
    job: Job = getattr(importlib.import_module(module), name)(*fields)
    return job


class CompileJob(NamedTuple):
    """Compiles files, and runs none of them. It answers each file with one line.

    `skipped` is for a file that was too much for an earlier worker. It is compiled block by block,
    each announced first, without the blocks that start on the listed lines.
    """

    files: list[tuple[str, str]]  # each one's name and text
    skipped: dict[str, list[int]]
    seconds: float = COMPILE_SECONDS

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        def admit(line: int) -> bool:
            send(LOADING + b"%d" % line)
            return line not in self.skipped[filename]

        for filename, text in self.files:
            stopwatch.start_lap()
            if filename in self.skipped:
                statements, broken = compile_in_blocks(text, filename, admit)
            else:
                statements, broken = compile_tolerantly(text, filename)
            data = marshal.dumps((statements, [vars(block) for block in broken]))
            send(b2a_base64(data, newline=False))


class CasesJob(NamedTuple):
    """Loads a submission, and answers one question's cases."""

    package: str
    units: dict[
        str, tuple[Any, ...]
    ]  # each a `CompiledModule`, as the plain tuple that marshal takes
    function: tuple[str, str]  # module and name
    harness: tuple[str, str] | None
    groups: list[list[bytes]]  # marshalled cases
    afresh: bool  # load the student's files again before each case
    seeded: bool  # seed `random` before each case, which is a tenth of a small case's time
    seconds: float

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        announcing, loaded = True, None

        def report(place: Place, error: BaseException | None) -> None:
            if announcing:
                stopwatch.start_lap()
                failure = [type(error).__name__, describe(error)] if error else []
                send(LOADING + to_json([*place, *failure]).encode())

        def function() -> Any:
            nonlocal loaded
            stopwatch.start_lap()
            if self.afresh:
                program.forget_student_modules()
                loaded = program.look_up(*self.function)
                printed.take()
            return loaded

        units = {name: CompiledModule(*unit) for name, unit in self.units.items()}
        program = ModuleLoader(self.package, units, report)
        sys.meta_path.insert(0, program)
        files = stopwatch.student_files = program.student_files
        with student_environment() as printed:
            stopwatch.printed = printed
            random.seed(0)
            loaded = program.look_up(*self.function)
            harness = program.look_up(*self.harness) if self.harness else call_with_arguments
            announcing = False
            send(LOADING)
            printed.take()
            for line in replies(harness, function, self.groups, printed, files, seeded=self.seeded):
                send(line)
                if line.startswith(b'["memory"'):
                    return  # earlier cases may have used the memory up, so a new worker goes on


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
