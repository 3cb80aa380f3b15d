"""The time and memory that one command takes."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

ARAD = Path(sys.executable).with_name("arad")
SAMPLE_SECONDS = 0.2


class Usage(NamedTuple):
    seconds: float  # by the clock on the wall
    megabytes: float  # the most that its processes held together, shared pages counted once

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s{self.megabytes:6.0f} MB"


def measure(*command: object, cwd: Path | None = None) -> Usage:
    """Memory is sampled, and is never put below the peak of the largest single process."""
    began, samples, ended = time.perf_counter(), [], threading.Event()
    installed = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed copy has its bytecode
    process = psutil.Popen([*map(str, command)], cwd=cwd, env=installed, stdout=subprocess.DEVNULL)

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS * (1 + len(samples) / 20)):  # it takes time itself
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_full_info().pss for member in family))

    threading.Thread(target=sample, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    ended.set()
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    return Usage(seconds, max(usage.ru_maxrss * 1024, *samples, 0) / 2**20)


def arad(*arguments: object, cwd: Path | None = None) -> Usage:
    return measure(ARAD, *arguments, cwd=cwd)
