"""The job that records one case line by line. This runs beside student code."""

import marshal
import os
import random
import sys
from typing import Any, NamedTuple, NoReturn
from zlib import crc32

from ..attempt import Record, attempt, call_with_arguments
from ..environment import student_environment
from ..job import Send
from ..loader import CompiledModule, ModuleLoader
from ..plain import to_json
from ..source import compile_tolerantly
from ..stopwatch import Stopwatch
from .recorder import Recorder

# If an assignment has this module, its `watcher(case, record)` makes the figure follow the run.
WATCHER_MODULE = "_harness.harness_watcher"


class TraceJob(NamedTuple):
    """It writes a line with the steps and the lines to list, and then the case's usual reply.

    A run that is cut off has no reply.
    """

    package: str
    units: dict[str, tuple[Any, ...]]  # each a `CompiledModule`, as a plain tuple
    function: tuple[str, str]  # module and name
    harness: tuple[str, str] | None
    texts: dict[str, str]  # of the student's modules, by name
    edited: list[str]  # the modules whose texts take the place of their units
    case: bytes
    first: int  # how many steps to keep from the start
    around: int | None  # a later step whose surroundings are kept too
    most_events: int
    watched: bool
    seconds: float

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        def send_steps() -> None:
            send(to_json([recorder.steps, recorder.lines_to_list()]).encode())

        def stop() -> NoReturn:
            send_steps()
            os._exit(0)  # the student's code could catch an exception

        def traced(function: Any, case: Any, record: Record) -> Any:
            if self.watched and WATCHER_MODULE in self.units:
                watcher = loader.look_up(WATCHER_MODULE, "watcher")
                recorder.watcher = watcher(marshal.loads(self.case), record)
            sys.settrace(recorder.on_call)
            try:
                return harness(function, case, record)
            finally:
                sys.settrace(None)

        loader = self._loader(stopwatch)
        files = {loader.units[module].filename: text for module, text in self.texts.items()}
        recorder = Recorder(files, self.first, self.around, self.most_events, stop)
        with student_environment() as printed:
            random.seed(0)
            function = loader.look_up(*self.function)
            harness = loader.look_up(*self.harness) if self.harness else call_with_arguments
            stopwatch.start_lap()
            random.seed(crc32(self.case))
            _, reply = attempt(traced, function, self.case, printed, files)
            recorder.finish()
            send_steps()
            send(reply)

    def _loader(self, stopwatch: Stopwatch) -> ModuleLoader:
        units = {name: CompiledModule(*unit) for name, unit in self.units.items()}
        for module in self.edited:
            statements, _ = compile_tolerantly(self.texts[module], units[module].filename)
            units[module] = units[module]._replace(statements=statements)
        loader = ModuleLoader(self.package, units, lambda place, error: stopwatch.start_lap())
        sys.meta_path.insert(0, loader)
        return loader
