"""Finds the student's own modules that their answers import, for the kit and the grader alike."""

import re
import sys
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from .student_code import SourceFile

MAX_HELPERS = 500

_LITTER = {"__MACOSX", "__pycache__", "_arad", "site-packages", "venv", "node_modules"}
ENVIRONMENT_FOLDERS = ("bin", "lib", "lib64", "Lib", "Scripts")  # beside a pyvenv.cfg

# It runs to the end of the line, or of the brackets. It never backtracks, so its cost is linear.
_IMPORT = re.compile(r"\b(?:from|import)\b(?:[^\n(\\]++|\\\n?|\((?:#.*+|[^)#]++)*+\)?)*+")
_IMPORTS_BY_NAME = re.compile("import_module|__import__|__all__")
_KIT_TESTS = ("conftest.py", "test_questions.py")


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is a tool's, and so never holds a student's work."""
    return name.startswith(".") or name in _LITTER or name.lower() in ("thumbs.db", "desktop.ini")


def imported_words(source: str) -> list[str]:
    """Every word in the imports of `source`, which need not parse. Some of them name modules."""
    return re.findall(r"\w+", " ".join(_IMPORT.findall(source)))


def helper_sources(
    package: str,
    answers: Mapping[str, SourceFile],
    given: Container[str],
    files: Mapping[PurePosixPath, str],
    folders: Sequence[PurePosixPath],
) -> dict[str, SourceFile]:
    """The modules among `files` that `answers` may import, however indirectly, by module name.

    Imports start from `folders`, with the package's folder first. No helper takes the place of an
    answer, or of one of the `given` modules.
    """
    if any("sys.path" in file.text for file in answers.values()):
        folders = [*folders, *sorted({path.parent for path in files})[:MAX_HELPERS]]
    unused: dict[str, dict[str, SourceFile]] = defaultdict(dict)  # by the name's last word
    for module, file in _modules(package, answers, given, files, folders).items():
        unused[module.rpartition(".")[2]][module] = file
    used: dict[str, SourceFile] = {}
    texts = [file.text for file in answers.values()]
    while texts and unused:
        text = texts.pop()
        named = imported_words(text) + (list(unused) if _IMPORTS_BY_NAME.search(text) else [])
        for word in named:
            found = unused.pop(word, {})
            if len(used) < MAX_HELPERS:
                used |= found
                texts += [file.text for file in found.values()]
    return _empty_packages(used, package) | used


def _modules(
    package: str,
    answers: Container[str],
    given: Container[str],
    files: Mapping[PurePosixPath, str],
    folders: Sequence[PurePosixPath],
) -> dict[str, SourceFile]:
    """Every module that can be imported.

    A helper goes into the package, where `import tools` and `from . import tools` both find it.
    If the package already has one of that name, it stays outside, as it does in plain Python.
    """
    modules: dict[str, SourceFile] = {}
    owners: dict[str, PurePosixPath] = {}
    for folder, path, text in _below(folders, files):
        parts = path.with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if not parts or parts[0] == package or any("." in part for part in parts):
            continue
        inside = f"{package}.{parts[0]}"
        if inside in answers or inside in given:
            continue
        if owners.setdefault(inside, folder) == folder:
            module, file = ".".join((package, *parts)), SourceFile(f"{package}/{path}", text)
        elif parts[0] in given or parts[0] in sys.stdlib_module_names:
            continue
        elif owners.setdefault(parts[0], folder) == folder:
            module, file = ".".join(parts), SourceFile(str(path), text)
        else:
            continue
        if module not in modules or path.stem == "__init__":
            modules[module] = file
    return modules


def _below(
    folders: Sequence[PurePosixPath], files: Mapping[PurePosixPath, str]
) -> Iterator[tuple[PurePosixPath, PurePosixPath, str]]:
    """Each folder in turn, with the path from it to each of its files, and that file's text."""
    for folder in dict.fromkeys(folders):
        depth = len(folder.parts)
        for path, text in files.items():
            within = path.parts[:depth] == folder.parts and path != folder
            if within and path.name not in _KIT_TESTS:
                yield folder, PurePosixPath(*path.parts[depth:]), text


def _empty_packages(modules: Mapping[str, SourceFile], package: str) -> dict[str, SourceFile]:
    """A module for each folder above `modules`, since a folder needs no `__init__.py`."""
    folders = {
        folder.parts for name in modules for folder in PurePosixPath(*name.split(".")).parents
    }
    return {
        ".".join(parts): SourceFile("/".join((*parts, "__init__.py")), "")
        for parts in sorted(folders - {(), (package,)})
    }
