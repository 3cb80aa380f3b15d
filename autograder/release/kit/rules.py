"""Refuses in the kit what the sandbox refuses in grading, so that it comes as no surprise.

This is no protection: the code is the student's own.
"""

import _thread
import contextlib
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from typing import Any, NoReturn

from autograder.portable.limits import COMPILED_MODULES

# These are names of audit events, or their beginnings.
_REFUSED = ("open", "os.", "_posixsubprocess.", "socket.", "subprocess.")
_HARMLESS = ("os.putenv", "os.unsetenv", "os.system", "os.walk")  # these raise nothing in grading
_KEPT_VARIABLES = ("PYTHONHASHSEED", "PYTHONUTF8", "SYSTEMROOT")


def follow_the_sandboxs_rules(allowed_imports: Sequence[str], path: list[str]) -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Imports(allowed_imports, path))
    for name in allowed_imports:  # the sandbox loads them in advance too
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    for name in os.environ.keys() - _KEPT_VARIABLES:
        del os.environ[name]
    vars(os).update(pipe=_refuse, system=lambda command: -1)
    vars(_thread).update(start_new_thread=_refuse)
    sys.addaudithook(_audit)


class _Imports:
    """Finds the installed packages that the assignment allows. No other is on the path."""

    def __init__(self, allowed: Sequence[str], path: list[str]) -> None:
        self.allowed = allowed
        self.path = path

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in self.allowed:
            return PathFinder.find_spec(name, self.path)
        spec = PathFinder.find_spec(name, path)
        compiled = spec and isinstance(spec.loader, ExtensionFileLoader)
        if compiled and not path and name not in COMPILED_MODULES:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec


def _audit(event: str, _arguments: tuple[Any, ...]) -> None:
    if event.startswith(_REFUSED) and not event.startswith(_HARMLESS):
        caller = sys._getframe(1).f_code.co_filename
        if not caller.startswith(("<frozen importlib", "<frozen zipimport")):
            _refuse()


def _refuse(*_arguments: Any) -> NoReturn:
    raise PermissionError(1, "Graded code cannot use files, the network or other processes")
