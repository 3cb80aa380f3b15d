"""A worker can open no file, so it asks the judge for each module that is not yet loaded."""

import functools
import marshal
import os
import socket
import sys
import sysconfig
from collections.abc import Callable, Collection, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

PID_BYTES = 4  # a worker begins by sending its process ID
_LENGTH_BYTES = 4
_LONGEST_REQUEST = 256


class AskTheJudge:
    """The worker's end: an import hook."""

    def __init__(self, channel: int) -> None:
        self.channel = channel

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        os.write(self.channel, name.encode()[:_LONGEST_REQUEST])
        data = self._read(int.from_bytes(self._read(_LENGTH_BYTES)))
        if not data:
            return None
        is_package, code = marshal.loads(data)
        return ModuleSpec(name, self, loader_state=code, is_package=is_package)  # type: ignore[arg-type]

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            data += os.read(self.channel, size - len(data)) or sys.exit()
        return data

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        code = module.__spec__.loader_state
        module.__file__ = code.co_filename
        exec(code, vars(module))


def serve_imports(
    channel: socket.socket, also_allowed: Collection[str], meanwhile: Callable[[], None]
) -> None:
    """The judge's end. It calls `meanwhile` at least once a timeout, until the worker has gone."""
    unsent = b""
    while True:
        try:
            if unsent:
                unsent = unsent[channel.send(unsent) :]
            elif request := channel.recv(_LONGEST_REQUEST):
                name = request.decode(errors="replace")
                top = name.partition(".")[0]
                allowed = top in sys.stdlib_module_names or top in also_allowed
                data = _compiled(name) if allowed else b""
                unsent = len(data).to_bytes(_LENGTH_BYTES) + data
            else:
                return
        except TimeoutError:
            pass
        except ConnectionError:
            return
        meanwhile()


@functools.lru_cache(500)
def _compiled(name: str) -> bytes:
    """The module's code, found without importing it; nothing unless it is Python source."""
    parts = name.split(".")
    in_stdlib = parts[0] in sys.stdlib_module_names
    folders = [sysconfig.get_path("stdlib")] if in_stdlib else sys.path
    spec = None
    for part in parts:
        spec = PathFinder.find_spec(part, folders) if part.isidentifier() else None
        if not spec:
            return b""
        folders = list(spec.submodule_search_locations or ())
    if not spec or not isinstance(spec.loader, SourceFileLoader):
        return b""
    try:
        return marshal.dumps((bool(folders), spec.loader.get_code(spec.name)))
    except SyntaxError:  # the standard library keeps some Python 2 among its test data
        return b""
