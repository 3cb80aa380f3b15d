"""Reading a sheet of answers: lines of `label: answer` or `label = answer`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .errors import BankError, TypingError, Unreadable, unknown
from .parts import Essay, Part, Table
from .problem import Problem

MAX_LINES = 2000  # besides comments and blank ones

_COLON = re.compile("[:=：]")
_LIKE_A_LABEL = re.compile(r"\[?\w+[._]\w+\]? *[:：]")


class Stray(NamedTuple):
    """A line that answers nothing."""

    line: int
    head: str  # what stands where its label should
    after: str  # the label above it, if any


@dataclass
class Sheet:
    """The different answers that each label was given, and the lines that had no label."""

    answers: dict[str, list[str]]
    strays: list[Stray]


def read_sheet(text: str, parts: Mapping[str, Part]) -> Sheet:
    """Read answers to `parts`, by label. An answer may run on, and # starts a comment line."""
    labels = {label.casefold(): label for label in parts} | {label: label for label in parts}
    found: dict[str, list[str]] = {}
    strays, label = [], ""
    for count, (number, line) in enumerate(_filled_lines(text)):
        head, *answer = _COLON.split(line, maxsplit=1)
        head = head.strip().removeprefix("[").removesuffix("]")
        if count == MAX_LINES:
            strays.append(Stray(number, head, label))
            break
        if answer and (known := labels.get(head) or labels.get(head.casefold())):
            label = known
            found.setdefault(label, []).append(answer[0].strip())
        elif label and _runs_on(parts[label], found[label][-1], line):
            found[label][-1] = f"{found[label][-1]} {line}".strip()
        else:
            strays.append(Stray(number, head, label))
    answers = {label: list(dict.fromkeys(filter(None, texts))) for label, texts in found.items()}
    return Sheet(answers, strays)


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def _runs_on(part: Part, answer: str, line: str) -> bool:
    """Return whether `line` is more of `answer`, and not a remark or a mistyped label."""
    if isinstance(part, Table):
        return False
    if isinstance(part, Essay):
        return not _LIKE_A_LABEL.match(line)
    try:
        part.parse(f"{answer} {line}")
    except Unreadable:
        return False
    return True


def read_answers(problem: Problem, text: str) -> dict[str, str]:
    """Read one problem's answers by id. Any line that cannot be read is an error."""
    parts = {part.id: part for part in (*problem.parts, *problem.fields)}
    sheet = read_sheet(text, parts)
    if sheet.strays:
        number, head, _ = sheet.strays[0]
        lines = text.splitlines()[:number]
        fault = f"expected a line like `{problem.fields[0].id}: answer`."
        if head in parts and _COLON.search(lines[-1]):
            fault = f"a sheet can have at most {MAX_LINES:,} lines of answers."
        elif _COLON.search(lines[-1]):
            fault = unknown("part", head[:40], parts)
        so_far = "\n".join(lines)
        raise TypingError(fault, so_far, len(so_far) - len(lines[-1].lstrip()))
    for label, answers in sheet.answers.items():
        if len(answers) > 1:
            raise BankError(f"{label} is answered twice.")
    return {label: answers[0] for label, answers in sheet.answers.items() if answers}
