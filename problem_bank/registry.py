"""Finding kinds by name."""

import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from typing import Any

from .errors import BankError, unknown
from .kind import Kind

TOPICS = ("search", "games", "mdp", "csp", "concepts")  # subpackages that each list their KINDS


class Bank:
    """The bundled kinds, imported as they are needed, and an instructor's own.

    Each of `own` is a kind, a Python file that lists its `KINDS`, or a folder of such files.
    """

    def __init__(self, own: Iterable[Kind[Any] | Path] = ()) -> None:
        self.own = [
            kind
            for item in own
            for kind in (load_kinds(item) if isinstance(item, Path) else [item])
        ]
        if self.own:
            names = self.names()
            if twice := [name for name in names if names.count(name) > 1]:
                raise BankError(f"Two kinds are named {twice[0]!r}. Rename yours.")

    def __iter__(self) -> Iterator[Kind[Any]]:
        for topic in TOPICS:
            yield from import_module(f"{__package__}.{topic}").KINDS
        yield from self.own

    def __getitem__(self, name: str) -> Kind[Any]:
        for kind in self:
            if kind.name == name:
                return kind
        raise BankError(unknown("kind", name, self.names()))

    def names(self) -> list[str]:
        return [kind.name for kind in self]


def load_kinds(path: Path) -> list[Kind[Any]]:
    """Run an instructor's file, or each in a folder, and return the `KINDS` that it lists."""
    if path.is_dir():
        return [kind for file in sorted(path.glob("[!_.]*.py")) for kind in load_kinds(file)]
    spec = spec_from_file_location(f"arad_kinds_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise BankError(f"{path} is not a Python file.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == spec.origin]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise BankError(f"{where}: {type(error).__name__}: {error}") from error
    kinds = getattr(module, "KINDS", None)
    if not isinstance(kinds, list | tuple) or not all(isinstance(kind, Kind) for kind in kinds):
        raise BankError(f"{path} must list its kinds, as in KINDS = [MyKind()].")
    for kind in kinds:
        for needed in ("name", "title", "topic", "measures", "levels"):
            if not hasattr(kind, needed):
                raise BankError(f"{path}: {type(kind).__name__} has no `{needed}`.")
    return list(kinds)
