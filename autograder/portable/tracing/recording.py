"""Has a worker record a run, and reads its report without trusting it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..question import PreparedQuestion
from ..student_code import StudentCode
from .job import TraceJob
from .recorder import MAX_VARIABLES
from .steps import ListedLine, Step, View

FIRST_STEPS = 150
MOST_EVENTS = 100_000  # lines begun, after which a recording is cut off
MAX_LISTED_LINES = 300
_FURTHER_STEPS = 150  # the sample of a long run, and the surroundings of one step
_BYTES_FOR_EACH_STEP = 1000  # on average
_SECONDS = 2.0


class Recording(NamedTuple):
    steps: list[Step]
    listing: list[ListedLine]
    reply: bytes | None  # None if the run was cut off


def record_run(
    question: PreparedQuestion,
    student_code: StudentCode,
    case: bytes,
    *,
    edited: Mapping[str, str] | None = None,
    first: int = FIRST_STEPS,
    around: int | None = None,
    most_events: int = MOST_EVENTS,
    watched: bool = False,
) -> Recording | None:
    """Record one marshalled case in a worker of its own, or return None if that fails.

    `edited` has texts to run in place of the student's, by module. The time that this takes does
    not count against the submission, so no mark can depend on it.
    """
    job = TraceJob(
        student_code.package,
        student_code.plain_units(),
        (question.module, question.name),
        question.harness,
        {**student_code.runnable_texts(), **(edited or {})},
        list(edited or ()),
        case,
        first,
        around,
        most_events,
        watched,
        max(_SECONDS, question.seconds),
    )
    lines = student_code.run_job(job, 3 * job.seconds).lines
    most_steps = first + _FURTHER_STEPS
    if not lines or len(lines[0]) > most_steps * _BYTES_FOR_EACH_STEP:
        return None
    try:
        raw_steps, places = json.loads(lines[0])
        steps = [_step(*fields) for fields in raw_steps[:most_steps]]
        listing = [] if edited else list(_listing(student_code, places, steps))
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError):
        return None
    return Recording(steps, listing, lines[1] if len(lines) > 1 else None) if steps else None


def _step(*fields: Any) -> Step:
    number, event, file, line, function, depth, value, variables, view = fields
    if event not in ("call", "line", "return", "raise", "stop"):
        raise ValueError(event)
    place = _text(file), _count(line), _text(function), _count(depth)
    seen = View(*(_texts(part, 200) for part in view)) if view else None
    return Step(_count(number), event, *place, _text(value), _texts(variables, MAX_VARIABLES), seen)


def _count(value: Any) -> int:
    return int(value) % 2**31


def _text(value: Any) -> str:
    """Half of a surrogate pair is replaced, since it can be neither stored nor written out."""
    return str(value)[:320].encode(errors="replace").decode()


def _texts(table: Any, most: int) -> dict[str, str]:
    return {_text(name): _text(text) for name, text in list(table.items())[:most]}


def _listing(student_code: StudentCode, places: Any, steps: list[Step]) -> Iterator[ListedLine]:
    """Yield the lines of the functions that ran, from the judge's own copy of the files."""
    texts = student_code.runnable_texts()
    files = {file.filename: texts[name].split("\n") for name, file in student_code.sources.items()}
    wanted = dict.fromkeys((step.file, step.line) for step in steps)
    wanted |= dict.fromkeys((file, _count(line)) for file, line in places[:MAX_LISTED_LINES])
    real = [(file, line) for file, line in wanted if 0 < line <= len(files.get(file, ()))]
    for file, line in sorted(real[:MAX_LISTED_LINES]):
        if text := files[file][line - 1].rstrip():
            place = student_code.frame(file, line, "")
            yield ListedLine(file, line, place.file, place.line, _text(text.expandtabs(4)))
