"""A submission as importable modules that need no file system."""

import importlib
import marshal
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, NamedTuple

Place = tuple[str, int]  # a file's name and a line in it


class CompiledModule(NamedTuple):
    """One module, compiled."""

    filename: str
    statements: Sequence[tuple[int, bytes | CodeType]]  # each one's first line, and its code
    is_package: bool = False
    by_student: bool = False


class ModuleLoader:
    """An import hook that serves `units`, and carries on past a top-level statement that fails.

    `report` hears of each of the student's statements before it runs, with no error, and again
    with the error if it raises one.
    """

    def __init__(
        self,
        package: str,
        units: dict[str, CompiledModule],
        report: Callable[[Place, BaseException | None], None],
    ) -> None:
        self.package = package
        self.units = units
        self.report = report
        self.student_files = {unit.filename for unit in units.values() if unit.by_student}

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if unit := self.units.get(name):
            is_package = unit.is_package or unit.filename.endswith("/__init__.py")
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        # `import problem` for `search.problem` is how code reads when run from inside the package.
        is_standard = name.partition(".")[0] in sys.stdlib_module_names
        if f"{self.package}.{name}" in self.units and not is_standard:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name not in self.units:
            sys.modules[name] = importlib.import_module(f"{self.package}.{name}")
            return
        unit = self.units[name]
        module.__file__ = unit.filename
        for line, code in unit.statements:
            if unit.by_student:
                self.report((unit.filename, line), None)
            try:
                exec(marshal.loads(code) if isinstance(code, bytes) else code, vars(module))
            except BaseException as error:
                if unit.by_student:
                    self.report((unit.filename, line), error)
                elif not unit.is_package:  # a package may export a function that is missing
                    raise

    def look_up(self, module: str, name: str) -> Any:
        return getattr(importlib.import_module(module), name, None)

    def forget_student_modules(self) -> None:
        """Make the next import run the student's files afresh."""
        self._forget(name for name, unit in self.units.items() if unit.by_student)

    def replace(self, modules: Mapping[str, Sequence[tuple[int, CodeType]]]) -> None:
        """Make the next import of these modules run these statements."""
        for name, statements in modules.items():
            self.units[name] = self.units[name]._replace(statements=statements)
        self._forget(modules)

    def _forget(self, modules: Iterable[str]) -> None:
        for name in modules:
            parent, _, own_name = name.rpartition(".")
            if module := sys.modules.pop(name, None):
                vars(sys.modules.get(parent, module)).pop(own_name, None)
                if sys.modules.get(alias := name.removeprefix(f"{self.package}.")) is module:
                    del sys.modules[alias]
