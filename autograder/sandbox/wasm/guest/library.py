"""A worker has no files, so the source of all that it may import is kept in its memory."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

# These cannot be imported in the Linux sandbox either, or are large and of no use without files.
_LEFT_OUT = {"ensurepip", "idlelib", "pydoc_data", "sqlite3", "test", "tkinter", "turtledemo"}


class Library:
    """An import hook. It reads the given modules and packages when it is made, during the build."""

    def __init__(self, places: Iterable[Path]) -> None:
        self.after_compiling: Callable[[], None] = lambda: None
        self.modules = {
            name: (str(file), zlib.compress(file.read_bytes(), 1))
            for place in places
            if place.name not in _LEFT_OUT
            for name, file in _modules_in(place)
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        is_package = self.modules[name][0].endswith("/__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__, packed = self.modules[module.__name__]
        code = compile(zlib.decompress(packed), module.__file__, "exec")
        self.after_compiling()
        exec(code, vars(module))


def _modules_in(place: Path) -> Iterator[tuple[str, Path]]:
    for file in place.rglob("*.py") if place.is_dir() else [place]:
        parts = file.relative_to(place.parent).with_suffix("").parts
        if file.suffix == ".py" and all(map(str.isidentifier, parts)):
            yield ".".join(parts).removesuffix(".__init__"), file
