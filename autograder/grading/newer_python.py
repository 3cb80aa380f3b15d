"""Finds code that needs a newer Python than the one that graded it, and holds its marks.

Ruff knows the syntax of every version, and typeshed knows each version's standard library. Both are
asked only about a submission that has already failed.
"""

import contextlib
import functools
import json
import re
import subprocess
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from autograder.portable.results import Doubt, FailedCase, Frame, QuestionResult
from autograder.portable.source import BrokenBlock
from autograder.portable.student_code import StudentCode

NEWEST = 14  # Python 3.14
MAX_FILES = 20  # the most files with syntax errors that Ruff checks
RUFF_SECONDS = 60  # the largest file that is read takes well under one

_ADDED_IN = re.compile(r"added in (?:Python )?3\.(\d+)")
_STARTS_STATEMENT = re.compile(r"""(?!(?:else|elif|except|finally)\b)[^\s#)\]}"']""")
_STAR_IMPORT = re.compile(r"^from ([\w.]+) import \*", re.MULTILINE)
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")
_MISSING = [
    re.compile(r"No module named '(?P<module>[\w.]+)'"),
    re.compile(r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"),
    re.compile(r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"'(?P<name>\w+)'(?: object)? has no attribute '(?P<member>\w+)'"),
]


def with_newer_python(
    questions: Sequence[QuestionResult], student_code: StudentCode, ours: int
) -> tuple[list[QuestionResult], list[str], bool]:
    """Add doubts and notes where code fails for lack of a newer Python, and say if any does.

    `ours` is the minor version of the Python that ran the code.
    Any answer may rest on the code that could not run, so every attempt that lost marks is held.
    """
    newer = dict(_newer_syntax(student_code, ours))
    notes = student_code.notes
    needs = {
        name: version for note in notes for name, version in _newer_names(note, student_code, ours)
    }
    for block, version in newer.items():
        place = _place(student_code.frame(block.filename, block.line, ""))
        needs[f"The syntax at {place}"] = version
        notes = [note for note in notes if not note.startswith(f"{place}: ")]
    at_fault = {
        name for block in student_code.broken if block not in newer for name in block.defines
    }
    judged = []
    for question in questions:
        messages = (line.counterexample.message for line in question.lines if line.counterexample)
        own = needs | dict(_newer_names(" ".join(messages), student_code, ours))
        lost = any(line.status != "passed" for line in question.lines)
        unwritten = question.mistake and question.mistake.slug == "not-implemented"
        excused = question.name not in at_fault and (
            not unwritten or any(question.name in block.defines for block in newer)
        )
        judged.append(_held(question, own, ours) if own and lost and excused else question)
    notes += [_reason(what, version, ours) for what, version in needs.items()][:5]
    return judged, notes, bool(needs) or judged != list(questions)


def _place(frame: Frame) -> str:
    return f"{frame.file}, line {frame.line}"


def _reason(what: str, version: int, ours: int) -> str:
    return f"{what} needs Python 3.{version}, but it was graded with Python 3.{ours}."


def _held(question: QuestionResult, needs: dict[str, int], ours: int) -> QuestionResult:
    what = max(needs, key=needs.__getitem__)
    doubt = Doubt(
        _reason(what, needs[what], ours),
        f"Install Arad under Python 3.{needs[what]} or later and grade again, or mark it by hand.",
    )
    lines = [
        replace(line, mistake=None, counterexample=FailedCase(doubt.reason, public=True))
        if line.counterexample
        else line
        for line in question.lines
    ]
    return replace(question, lines=lines, doubts=[*question.doubts, doubt])


def _newer_syntax(student_code: StudentCode, ours: int) -> Iterator[tuple[BrokenBlock, int]]:
    """Yield each broken block that a newer Python accepts, and the first such version."""
    broken = {block.filename for block in student_code.broken}
    files = [
        file for file in dict.fromkeys(student_code.sources.values()) if file.filename in broken
    ]
    for file in files[:MAX_FILES]:
        lines = enumerate(file.text.split("\n"), 1)
        starts = [number for number, line in lines if _STARTS_STATEMENT.match(line)]
        versions: dict[int, int] = {}  # by top-level statement
        faulty = set()
        for line, message in _syntax_errors(file.text, ours):
            statement = bisect_right(starts, line)
            if added := _ADDED_IN.search(message):
                versions[statement] = max(int(added[1]), versions.get(statement, 0))
            else:
                faulty.add(statement)
        # If a newer Python accepts the whole file, the line that this Python blames is ignored.
        otherwise = 0 if faulty else max(versions.values(), default=0)
        for block in (block for block in student_code.broken if block.filename == file.filename):
            statement = bisect_right(starts, block.line)
            if statement not in faulty and (version := versions.get(statement, otherwise)):
                yield block, version


def _syntax_errors(source: str, ours: int) -> list[tuple[int, str]]:
    """Return each syntax error's line and message. Ruff only reads the text, in its own process."""
    from ruff import find_ruff_bin

    command = [find_ruff_bin(), "check", "--isolated", "--no-cache", "--select=E902"]
    command += [f"--target-version=py3{min(ours, NEWEST)}", "--output-format=json-lines", "-"]
    text = source.encode(errors="replace")
    # Only nesting that no Python accepts makes it fail, and then the error is the student's.
    with contextlib.suppress(subprocess.TimeoutExpired, ValueError):
        done = subprocess.run(command, input=text, capture_output=True, timeout=RUFF_SECONDS)
        errors = map(json.loads, done.stdout.splitlines())
        return [(error["location"]["row"], error["message"]) for error in errors]
    return []


def _newer_names(message: str, student_code: StudentCode, ours: int) -> Iterator[tuple[str, int]]:
    """Find the names that `message` calls missing and a newer Python has, with its version."""
    missing = [found.groupdict() for pattern in _MISSING for found in pattern.finditer(message)]
    if undefined := _UNDEFINED.search(message):
        starred = {
            m for file in student_code.sources.values() for m in _STAR_IMPORT.findall(file.text)
        }
        standard = sorted(starred & sys.stdlib_module_names)
        missing += [{"module": module, "name": undefined[1]} for module in standard]
    for names in missing:
        path = names.get("module", "builtins"), names.get("name", ""), names.get("member", "")
        if version := _added_in(*path, ours):
            yield f"`{'.'.join(filter(None, path)).removeprefix('builtins.')}`", version


@functools.lru_cache(1000)
def _added_in(module: str, name: str, member: str, ours: int) -> int | None:
    """Return the later Python version that added this module, name or member of a class."""
    if member and name not in vars(sys.modules["builtins"]):
        return None  # a class of the student's own, which is the usual case

    def exists(version: int) -> bool:
        names = _standard_names(module, version)
        if names is None or not name:
            return names is not None
        return name in names and (not member or member in (names[name].child_nodes or ()))

    if exists(ours):
        return None
    return next(filter(exists, range(ours + 1, NEWEST + 1)), None)


@functools.lru_cache(100)
def _standard_names(module: str, version: int) -> dict[str, Any] | None:
    import typeshed_client

    if not all(map(str.isidentifier, module.split("."))):
        return None
    context = typeshed_client.get_search_context(version=(3, version), search_path=[])
    lifetime = typeshed_client.finder.get_typeshed_versions(context.typeshed).get(module)
    if lifetime and lifetime.min > (3, version):  # the library asks this of top-level modules only
        return None
    return typeshed_client.get_stub_names(module, search_context=context)
