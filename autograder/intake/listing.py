"""What lies at the top of a class's folder or zip."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.portable.helpers import is_litter

from .archives import DAMAGE, escapes, members
from .files import Part, in_litter


@dataclass(frozen=True, slots=True)
class Item:
    """A file or a folder, with its contents. A file has a single part, whose name is empty."""

    name: str
    is_folder: bool
    parts: tuple[Part, ...]

    def named(self, name: str) -> tuple[Part, ...]:
        """Return this item's parts as if the file or folder were called `name`."""
        if not self.is_folder:
            return tuple(Part(name or self.name, part.source) for part in self.parts)
        if not name:
            return self.parts
        return tuple(Part(f"{name}/{part.name}", part.source) for part in self.parts)

    @property
    def on_disk(self) -> Path | None:
        source = self.parts[0].source if self.parts else None
        return source if isinstance(source, Path) else None

    @property
    def is_stray(self) -> bool:
        """Return whether it points outside the class's zip."""
        return escapes(self.name)

    def children(self) -> list["Item"]:
        return _in_folder(self.on_disk, ()) if self.on_disk else _grouped(self.parts)


def list_items(path: Path, ignore: Collection[Path] = ()) -> list[Item]:
    if path.is_dir():
        return _in_folder(path.resolve(), {other.resolve() for other in ignore})
    try:
        return _grouped(Part(*member) for member in members(path.resolve()))
    except DAMAGE as error:
        raise UsageError(
            f"{path} is neither a folder with an entry for each student nor a whole zip ({error})."
        ) from error


def visible(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.is_stray or not is_litter(item.name)]


def _in_folder(folder: Path, ignore: Collection[Path]) -> list[Item]:
    return [
        Item(unicodedata.normalize("NFC", path.name), path.is_dir(), (Part("", path),))
        for path in sorted(folder.iterdir())
        if path not in ignore
    ]


def _grouped(parts: Iterable[Part]) -> list[Item]:
    groups: dict[tuple[str, bool], list[Part]] = defaultdict(list)
    for name, source in parts:
        top, slash, rest = name.partition("/")
        if escapes(top + slash):
            top, slash, rest = name, "", ""
        if top:
            group = groups[top, bool(slash)]
            is_file = rest and not rest.endswith("/") and not in_litter(rest)
            if not slash or is_file or escapes(rest):
                group.append(Part(rest, source))
    return [Item(*key, tuple(groups.pop(key))) for key in sorted(groups)]
