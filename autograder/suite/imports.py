"""Follows imports from file to file, so that nobody has to list what a result depends on.

This runs at every start, so it searches text instead of parsing it, and its paths are strings.
"""

import functools
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import autograder
import problem_bank
import reference
from autograder.common.disk import AnyPath, digest, file_digest, read_bytes
from autograder.portable.dependencies import reachable

ARAD = {each.__name__: each.__path__[0] for each in (autograder, problem_bank, reference)}
_ARAD_FOLDERS = tuple(folder + os.sep for folder in ARAD.values())

# These also find an import in a string, which is how a worker is started. One too many is safe.
_FROM = re.compile(r"from +(\.*)([\w.]*) +import *(\([^)]*\)|(?:.*\\\r?\n)*.*)")
_PLAIN = re.compile(r"import (?<![\w.] import )(\w.*)")


class Source(NamedTuple):
    digest: str
    imported: list[str]  # the files that it imports, from nearby or from Arad
    packages: set[str]  # the other packages that it imports


def with_imports(files: Iterable[AnyPath]) -> dict[str, Source]:
    """Return the files and all that they import, directly or not, in the same order anywhere."""
    found = {}

    def imported(file: str) -> list[str]:
        found[file] = (_arads_source if file.startswith(_ARAD_FOLDERS) else _source)(file)
        return found[file].imported

    reachable(map(str, files), imported)
    return found


def code_digest(files: Iterable[AnyPath]) -> str:
    """Return a digest of the files and of all that they import."""
    return digest(source.digest for source in with_imports(files).values())


def _source(file: str) -> Source:
    content = read_bytes(file)
    source = Source(file_digest(file, content), [], set())
    text = content.decode(errors="replace") if file.endswith(".py") else ""
    for level, module, names in _imports(text):
        top, _, rest = module.partition(".")
        if level:
            source.imported.extend(_files(file.rsplit(os.sep, level)[0], module, names))
        elif top in ARAD:
            source.imported.extend(_files(ARAD[top], rest, names))
        else:
            source.packages.add(top)
    return source


def _imports(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield each import's number of leading dots, its module, and the names it takes."""
    for dots, module, names in _FROM.findall(text):
        yield len(dots), module, names
    for modules in _PLAIN.findall(text):
        yield from ((0, module, "") for module in re.findall(r"(?:^|, *)(\w[\w.]*)", modules))


def _files(package: str, module: str, names: str) -> list[str]:
    """Return the files that run when `names` are imported from `module` in `package`."""
    find = _arads_modules if (package + os.sep).startswith(_ARAD_FOLDERS) else _modules
    modules = find(package)
    found = [modules["__init__"]] if "__init__" in modules else []
    first, _, rest = module.partition(".")
    for name in [first] if first else re.findall(r"\w+", names):
        if path := modules.get(name):
            found += [path] if path.endswith(".py") else _files(path, rest, names if first else "")
    return found


def _modules(package: str) -> dict[str, str]:
    """Return the path of each module and folder in a package, by name."""
    entries = sorted(os.listdir(package)) if os.path.isdir(package) else []  # noqa: PTH112, PTH208
    return {entry.removesuffix(".py"): package + os.sep + entry for entry in entries}


# Arad's own code stays as it was loaded, whereas an assignment may be edited and loaded again.
_arads_source = functools.cache(_source)
_arads_modules = functools.cache(_modules)
