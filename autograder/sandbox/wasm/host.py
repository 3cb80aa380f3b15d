"""The process that runs WebAssembly workers. It reads jobs and writes transcripts, with marshal."""

import contextlib
import marshal
import os
import sys
import threading
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from time import monotonic_ns, process_time
from typing import Any, NoReturn

import wasmtime
from wasmtime.component import Component, Linker

from autograder.portable.limits import MEMORY_BYTES, PRINTING_LEEWAY, REPLY_BYTES

from .engine import STACK_BYTES, new_engine

# The loop of `stopwatch.slowness` burns 13.8 billion in a standard second. The rest is a margin.
FUEL_PER_SECOND = 18_000_000_000
# Calls to the host burn next to no fuel, so processor time ends a lap that is this much too long.
BACKSTOP = 10

_LOOK_SECONDS = 0.25
_MEBIBYTE = 2**20


class Waits(Exception):
    """The worker asked the host to wait for a clock, which fuel could not interrupt."""


class Worker:
    """One instance. It is given no folder, no network and no environment."""

    def __init__(self, engine: wasmtime.Engine, memory: int, seconds: float, total: float) -> None:
        self.seconds = seconds
        self.allowance = int(min(total, 10**8) * FUEL_PER_SECOND)
        self.replies = bytearray()
        self.burnt = self.granted = 0
        self.began = process_time()
        self.deadline = self.began + BACKSTOP * max(1, seconds)
        self.last_deadline = self.began + BACKSTOP * max(1, total)
        self.store = wasmtime.Store(engine)
        self.store.set_limits(memory_size=memory)
        wasi = wasmtime.WasiConfig()
        wasi.stderr_custom = self._keep
        self.store.set_wasi(wasi)
        self.refuel(max(1, seconds))

    def _keep(self, data: bytes) -> int | None:
        if len(self.replies) >= REPLY_BYTES:
            return -1
        self.replies += data
        return None

    def refuel(self, seconds: float) -> None:
        self.burnt += self.granted - self.store.get_fuel()
        self.granted = max(0, min(int(seconds * FUEL_PER_SECOND), self.allowance - self.burnt))
        self.store.set_fuel(self.granted)
        self.deadline = min(process_time() + BACKSTOP * max(1, seconds), self.last_deadline)

    def outcome(self, ending: str) -> tuple[bytes, str, float]:
        """What it wrote, the ending for a case that it left unanswered, and its seconds."""
        full = len(self.replies) >= REPLY_BYTES
        seconds = max(self.burnt / FUEL_PER_SECOND, (process_time() - self.began) / BACKSTOP)
        return bytes(self.replies[:REPLY_BYTES]), "oversized" if full else ending, seconds


def _load(engine: wasmtime.Engine, image: str) -> Component:
    if sys.platform == "win32":  # mapping the file as code is denied, at least under Wine
        return Component.deserialize(engine, Path(image).read_bytes())
    return Component.deserialize_file(engine, image)


class Host:
    def __init__(self, image: str) -> None:
        self.engine = new_engine()
        self.component = _load(self.engine, image)
        self.worker = Worker(self.engine, -1, 1, 1)
        self.linker = self._link()
        self.memory = self._starting_memory() + MEMORY_BYTES
        # Its stack is the one that WebAssembly runs on, and a main thread's may be small.
        threading.stack_size(2 * STACK_BYTES)
        self.thread = ThreadPoolExecutor(1)

    def _link(self) -> Linker:
        def refuse_to_wait(*_: object) -> NoReturn:
            raise Waits

        def refuel(leeway: int) -> Any:
            return lambda _store: self.worker.refuel(self.worker.seconds * leeway)

        linker = Linker(self.engine)
        linker.add_wasip2()
        linker.allow_shadowing = True
        imports = self.component.type.imports(self.engine)
        clock = next(name for name in imports if "monotonic-clock" in name)
        with linker.root() as root:
            root.add_func("start-lap", refuel(1))
            root.add_func("stretch-lap", refuel(PRINTING_LEEWAY))
            with root.add_instance(clock) as instance:
                instance.add_func("now", lambda _store: monotonic_ns())
                instance.add_func("resolution", lambda _store: 1)
                instance.add_func("subscribe-duration", refuse_to_wait)
                instance.add_func("subscribe-instant", refuse_to_wait)
        return linker

    def _starting_memory(self) -> int:
        """The least memory in which a worker can be made. A component does not tell it."""

        def fits(mebibytes: int) -> bool:
            worker = Worker(self.engine, mebibytes * _MEBIBYTE, 1, 1)
            with worker.store, contextlib.suppress(wasmtime.WasmtimeError):
                return bool(self.linker.instantiate(worker.store, self.component))
            return False

        return bisect_left(range(1024), True, key=fits) * _MEBIBYTE

    def run(self, job: bytes, seconds: float, total: float, watch_from: int | None) -> bool:
        """Run a job and write its outcome. Return whether this process can run another."""
        self.worker = Worker(self.engine, self.memory, seconds, total)
        running = self.thread.submit(self._call, job, watch_from)
        while not wait([running], _LOOK_SECONDS).done and process_time() < self.worker.deadline:
            pass
        ended = running.done()
        _answer((*self.worker.outcome(running.result() if ended else "time"), ended))
        if ended:
            self.worker.store.close()
        return ended

    def _call(self, job: bytes, watch_from: int | None) -> str:
        store = self.worker.store
        run = self.linker.instantiate(store, self.component).get_func(store, "run")
        assert run
        try:
            run(store, job.decode("latin-1"), watch_from)
        except Waits:
            return "sleep"
        except wasmtime.WasmtimeError as error:
            if not store.get_fuel():
                return "time"
            return "recursion" if "call stack exhausted" in str(error) else "died"
        finally:
            self.worker.refuel(0)
        return "died"


def _answer(value: Any) -> None:
    sys.stdout.buffer.write(marshal.dumps(value))
    sys.stdout.buffer.flush()


def main() -> NoReturn:
    """The one argument is the image. The first answer is why it cannot be used, or empty."""
    try:
        host = Host(sys.argv[1])
    except wasmtime.WasmtimeError as error:
        _answer(str(error))
        os._exit(1)
    _answer("")
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while host.run(*marshal.load(sys.stdin.buffer)):
            pass
    os._exit(0)  # a worker may still be running
