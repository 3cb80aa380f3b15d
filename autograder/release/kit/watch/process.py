"""Runs a scene in a process of its own, so that an endless loop or a crash becomes a message."""

import faulthandler
import json
import os
import re
import subprocess
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from autograder.portable.limits import RECURSION_LIMIT, memory_ceiling, set_limit

from ..contents import RUNTIME, RUNTIME_FOLDER, contents
from .scene import Answers

if sys.platform != "win32":
    import resource

SECONDS = 15
_START = f"import {RUNTIME}, {__name__} as process; process.main()"
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (\S+)')
# Sets iterate as they do in grading, and a breakpoint that was left in is passed over.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONBREAKPOINT": "0"}


def scenes_module() -> ModuleType:
    """Import the assignment's scenes, or else those of the assignment that it extends."""
    contents()  # this lets them import the originals of the given files
    is_own = (RUNTIME_FOLDER / "public/watch.py").exists()
    return import_module(f"{RUNTIME}.public.watch" if is_own else f"{RUNTIME}.parent.public.watch")


def run(scene: str, part: str, options: Namespace) -> dict[str, Any]:
    """Call a scene's `draw` or `reply`. Return `{"result": ...}`, or else `{"message": ...}`."""
    with TemporaryDirectory() as name:
        outcome, stack = Path(name, "outcome"), Path(name, "stack")
        job = json.dumps([scene, part, vars(options), SECONDS, str(outcome), str(stack)])
        done = subprocess.run(
            [sys.executable, "-c", _START],
            input=job.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=RUNTIME_FOLDER.parent,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": str(RUNTIME_FOLDER.parent)},
        )
        if outcome.exists():
            return dict(json.loads(outcome.read_bytes()))
        dump = stack.read_text("utf-8", errors="replace") if stack.exists() else ""
    if not dump.startswith("Timeout"):
        return {"message": f"Python stopped while it ran your code (status {done.returncode})."}
    calls = [(file, int(line), function) for file, line, function in _DUMPED_FRAME.findall(dump)]
    place = Answers(contents().package).place(reversed(calls))
    return {
        "message": f"Your code was stopped after {SECONDS:g} seconds. It may have a loop that "
        f"never ends, or be too slow for this problem.{place}"
    }


def main() -> None:
    scene, part, options, seconds, outcome, stack = json.load(sys.stdin)
    function = getattr(scenes_module().SCENES[scene], part)
    answers = Answers(contents().package)
    sys.setrecursionlimit(RECURSION_LIMIT)
    with Path(stack).open("w") as dump:
        # This ends the process even inside C code or a bare `except`, and on any system.
        faulthandler.dump_traceback_later(seconds, file=dump, exit=True)
        if sys.platform == "linux":
            set_limit(resource.RLIMIT_AS, memory_ceiling())
        try:
            text = json.dumps({"result": function(answers, Namespace(**options))})
        except BaseException as error:
            text = json.dumps({"message": answers.explain(error)})
        faulthandler.cancel_dump_traceback_later()
    Path(outcome).write_text(text, "utf-8")
    os._exit(0)  # without waiting for a thread that the student's code started
