"""Runs commands on a fixed number of cores, and accounts for all the processes that they start."""

import contextlib
import ctypes
import os
import resource
import select
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

CORES = 2
_PR_SET_CHILD_SUBREAPER = 36


class Command(NamedTuple):
    words: Sequence[object]
    folder: Path  # where it runs, and where its output is left, as `log`


class Timing(NamedTuple):
    wall: float
    cpu: float
    hung: list[Path]  # the folders of the commands that had to be ended


def take_charge() -> None:
    """Keep all descendants to the same cores, and adopt orphans so that their time counts."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def run_all(commands: Sequence[Command], patience: float) -> Timing:
    """Run `CORES` commands at a time, each for at most `patience` seconds."""
    began, used = time.perf_counter(), _cpu_seconds()
    with ThreadPoolExecutor(CORES) as pool:
        finished = list(pool.map(lambda command: _finishes(command, patience), commands))
    wall = time.perf_counter() - began
    _, lingering = psutil.wait_procs(psutil.Process().children(), timeout=2)
    for orphan in lingering:
        _end(orphan)
    hung = [command.folder for command, done in zip(commands, finished, strict=True) if not done]
    return Timing(wall, _cpu_seconds() - used, hung)


def _finishes(command: Command, patience: float) -> bool:
    with (command.folder / "log").open("wb") as log:
        words = list(map(str, command.words))
        process = subprocess.Popen(
            words, cwd=command.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    # Not `wait(timeout)`, which polls, and so would add its naps to the quickest graders' times.
    with open(os.pidfd_open(process.pid), "rb") as ending:  # noqa: PTH123
        finished = bool(select.select([ending], [], [], patience)[0])
    if not finished:
        _end(psutil.Process(process.pid))
    process.wait()
    return finished


def _end(process: psutil.Process) -> None:
    for member in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            member.kill()


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
