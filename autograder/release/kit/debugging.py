"""Runs one case again in this process, where a debugger can reach it."""

import bdb
import contextlib
import pdb
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from autograder.portable.attempt import Record, call_with_arguments
from autograder.portable.environment import Printed
from autograder.portable.job import replies
from autograder.portable.limits import RECURSION_LIMIT
from autograder.portable.loader import ModuleLoader
from autograder.portable.question import Case, PreparedQuestion
from autograder.portable.source import compile_tolerantly

from .session import LocalSession


def editor_is_debugging() -> bool:
    """Return whether VS Code, PyCharm or a debugger built on `bdb` is attached."""
    tracer = getattr(sys.gettrace(), "__self__", None)
    monitoring = getattr(sys, "monitoring", None)  # which pdb uses from Python 3.14
    if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
        return True
    return "pydevd" in sys.modules or isinstance(tracer, bdb.Bdb)


def replay(session: LocalSession, question: PreparedQuestion, case: Case, stop: str | None) -> bool:
    """Returns whether the user asked to quit.

    `stop` starts pdb at the "entry" to the student's code or at its "error". With None, only the
    student's own breakpoints stop it.
    """
    debugger = pdb.Pdb()
    ended: list[BaseException] = []

    def on_call(frame: FrameType, event: str, _argument: Any) -> None:
        if event == "call" and frame.f_code.co_filename in program.student_files:
            sys.setprofile(None)
            debugger.set_trace(frame)

    def watched(function: Any, value: Any, record: Record) -> None:
        try:
            if stop == "entry":
                sys.setprofile(on_call)
            harness(function, value, record)
        except BaseException as error:
            ended.append(error)
        finally:
            if stop == "entry":
                sys.setprofile(None)
                sys.settrace(None)

    with _loaded(session) as program:
        function = program.look_up(question.module, question.name)
        harness = program.look_up(*question.harness) if question.harness else call_with_arguments
        list(replies(watched, lambda: function, [[case.marshalled]], Printed(), set()))
        if ended and stop == "error" and not isinstance(ended[0], bdb.BdbQuit):
            _post_mortem(debugger, ended[0], program.student_files)
    quits = (bdb.BdbQuit, KeyboardInterrupt)
    return getattr(debugger, "quitting", False) or any(
        isinstance(error, quits) or type(error).__name__ == "Exit" for error in ended
    )


def _post_mortem(debugger: pdb.Pdb, error: BaseException, student_files: set[str]) -> None:
    """Start the debugger at the student's innermost line, even if the error arose further in."""
    entry, last = error.__traceback__, None
    while entry:
        if entry.tb_frame.f_code.co_filename in student_files:
            last = entry
        entry = entry.tb_next
    if last:
        last.tb_next = None
    debugger.reset()
    debugger.interaction(None, error.__traceback__)


@contextlib.contextmanager
def _loaded(session: LocalSession) -> Iterator[ModuleLoader]:
    """Yield the student's modules under their full paths, by which debuggers know them."""
    student_code = session.student_code
    units = dict(student_code.units)
    for module, (filename, text) in student_code.sources.items():
        path = str(session.locate(filename).resolve())
        finishing = {line for line, _ in units[module].statements}
        statements = [each for each in compile_tolerantly(text, path)[0] if each[0] in finishing]
        units[module] = units[module]._replace(filename=path, statements=statements)
    program = ModuleLoader(student_code.package, units, lambda place, error: None)
    shadowed = {name: sys.modules.pop(name) for name in units if name in sys.modules}
    limit = sys.getrecursionlimit()
    sys.meta_path.insert(0, program)
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        yield program
    finally:
        sys.setrecursionlimit(limit)
        sys.meta_path.remove(program)
        for name, loaded in list(sys.modules.items()):
            if getattr(getattr(loaded, "__spec__", None), "name", None) in units:
                del sys.modules[name]
        sys.modules.update(shadowed)
