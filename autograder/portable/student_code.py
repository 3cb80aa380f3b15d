"""The judge's handle on a submission: it sends jobs to workers and survives their deaths."""

import marshal
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import Any, NamedTuple

from . import plain
from .attempt import reply
from .compiling import compile_files
from .forbidden import ForbiddenJob
from .job import LOADING, CasesJob, Job, RunJob, Transcript
from .limits import SUBMISSION_SECONDS
from .loader import CompiledModule, Place
from .question import Case, PreparedQuestion
from .results import Frame
from .source import TOO_COMPLEX, BrokenBlock, defined_names

MAX_DEATHS = 3  # in one question
MAX_RESTARTS = 10
MAX_DROPPED_STATEMENTS = 10
MAX_NOTES = 20
SYNTAX_ERROR_NOTE = "has a syntax error"

# A worker stops after such a reply.
_STOPPED = (b'["time"', b'["sleep"', b'["memory"')
# Earlier cases may be to blame for such a reply, so the case gets a new worker to itself.
_USED_UP = (b'["memory"', b'["oversized"')

_ORIGIN = re.compile(r"# From (.{1,200}), line (\d{1,9})")


def origin_comment(place: str, line: int) -> str:
    """In a module made from a notebook, feedback names the lines below this after `place`."""
    return f"# From {' '.join(place.split())[-200:]}, line {line}"


class OutOfTime(Exception):
    """The submission has spent `SUBMISSION_SECONDS`, though no one case may have been too slow."""


class SourceFile(NamedTuple):
    filename: str
    text: str


def package_sources(package: str, texts: Mapping[str, str]) -> dict[str, SourceFile]:
    """A student's files by module name, from their texts by names like "algorithms.py"."""
    return {
        f"{package}.{name.removesuffix('.py')}": SourceFile(f"{package}/{name}", text)
        for name, text in texts.items()
    }


class StudentCode:
    """`given` are the pristine modules and `sources` the student's, both by module name."""

    def __init__(
        self,
        package: str,
        given: Mapping[str, CompiledModule],
        sources: Mapping[str, SourceFile],
        run_job: RunJob,
    ) -> None:
        self.package = package
        self.sources = sources
        self.run_job = run_job
        self.units = dict(given)
        self.broken: list[BrokenBlock] = []
        self._notes: dict[Place, str] = {}
        self._dropped = 0
        self._allowance: float = SUBMISSION_SECONDS
        compiled = zip(sources.items(), compile_files(sources.values(), run_job), strict=True)
        for (module, (filename, _)), (statements, broken) in compiled:
            is_package = any(other.startswith(module + ".") for other in sources)
            self.units[module] = CompiledModule(filename, statements, is_package, by_student=True)
            self.broken += broken
        for block in self.broken:
            self._note(block.filename, block.line, f"{SYNTAX_ERROR_NOTE} ({block.message})")
        self._may_use_random = b"random" in marshal.dumps(self.plain_units())

    @property
    def notes(self) -> list[str]:
        return [self._notes[place] for place in sorted(self._notes)]

    def frame(self, filename: str, line: int, function: str) -> Frame:
        texts = (file.text for file in self.sources.values() if file.filename == filename)
        lines = next(texts, "").split("\n")
        source = lines[max(line - 1, 0) : line]
        if filename.lower().endswith(".ipynb"):
            for below, text in enumerate(reversed(lines[: max(line - 1, 0)])):
                if origin := _ORIGIN.fullmatch(text):
                    filename, line = origin[1], int(origin[2]) + below
                    break
        return Frame(filename[:200], line, function, "".join(source).strip()[:200])

    def plain_units(self) -> dict[str, tuple[Any, ...]]:
        return {name: tuple(unit) for name, unit in self.units.items()}

    def runnable_texts(self) -> dict[str, str]:
        """Each of the student's modules, unless a worker could not compile it within its limits."""
        costly = {block.filename for block in self.broken if block.message == TOO_COMPLEX}
        return {
            module: "" if filename in costly else re.sub(r"\r\n?", "\n", text)
            for module, (filename, text) in self.sources.items()
        }

    def edited(self, texts: Mapping[str, str]) -> "StudentCode":
        """The same submission, with these texts for its modules. The two share one time limit."""
        given = {name: unit for name, unit in self.units.items() if not unit.by_student}
        sources = {name: file._replace(text=texts[name]) for name, file in self.sources.items()}
        return StudentCode(self.package, given, sources, lambda job, _: Transcript(*self.run(job)))

    def similar_name(self, question: PreparedQuestion) -> str | None:
        """What the student may have called a function that is missing."""
        file = self.sources.get(question.module)
        names = defined_names(file.text) if file else []
        return next(iter(get_close_matches(question.name, names, 1, 0.85)), None)

    def forbidden_use(self, question: PreparedQuestion) -> tuple[str, Frame] | None:
        """A forbidden name that the answer uses, and where."""
        if not question.forbidden:
            return None
        units = {name: tuple(unit) for name, unit in self.units.items() if unit.by_student}
        job = ForbiddenJob(units, (question.module, question.name), question.forbidden)
        match [*map(_parsed, self.run_job(job, SUBMISSION_SECONDS).lines)]:
            case [[]]:
                return None
            case [[str(name), str(filename), int(line), str(function)]]:
                return name, self.frame(filename, line, function)
        raise OutOfTime

    def replies(
        self, question: PreparedQuestion, cases: Sequence[Case], *, afresh: bool = False
    ) -> list[bytes]:
        """A reply for each case. A worker's death costs the rest of that case's group."""
        replies: list[bytes] = []
        deaths = restarts = 0
        while waiting := cases[len(replies) :]:
            lines, last_words = self._work(question, waiting, afresh)
            replies += lines[: len(waiting)]
            if not (lost := waiting[len(lines) :]):
                break
            if lines and last_words.startswith(_USED_UP) and restarts < MAX_RESTARTS:
                restarts += 1
                continue
            deaths += 1
            hopeless = deaths == MAX_DEATHS or lost[0].group == cases[0].group  # a basic group
            replies += [last_words for case in lost if hopeless or case.group == lost[0].group]
        return replies

    def _work(
        self, question: PreparedQuestion, cases: Sequence[Case], afresh: bool
    ) -> tuple[list[bytes], bytes]:
        """One worker's replies, and the reply for the case that it died on, if it did."""
        groups = [[c.marshalled for c in group] for _, group in groupby(cases, lambda c: c.group)]
        while True:
            job = CasesJob(
                self.package,
                self.plain_units(),
                (question.module, question.name),
                question.harness,
                groups,
                afresh,
                self._may_use_random,
                question.seconds,
            )
            lines, ending = self.run(job)
            last_words = lines.pop() if lines and lines[-1].startswith(_STOPPED) else reply(ending)
            loaded = lines.index(LOADING) if LOADING in lines else len(lines)
            running = self._read_loading(lines[:loaded])
            if loaded < len(lines):
                return lines[loaded + 1 :], last_words
            if not running or self._dropped == MAX_DROPPED_STATEMENTS:
                return [], last_words
            self._drop(*running)

    def run(self, job: Job) -> tuple[list[bytes], str]:
        """A question that allows more seconds for a case has that much more time in all."""
        scale = max(1, job.seconds)
        if self._allowance > 0:
            lines, ending, seconds = self.run_job(job, self._allowance * scale)
            self._allowance -= seconds / scale
            if self._allowance > 0:
                return lines, ending
        raise OutOfTime

    def _read_loading(self, lines: list[bytes]) -> Place | None:
        """Note the statements that failed, and return the one that was started last."""
        running = None
        for line in lines[-10_000:]:
            match _parsed(line):
                case [str(filename), int(number)]:
                    running = filename, number
                case [str(filename), int(number), str(error), str(message)]:
                    said = f"{error}: {message}".removesuffix(": ")[:200]
                    what = f"raised {said} when the file was loaded"
                    if error == "ModuleNotFoundError":
                        what += " (see Limits, in the handout, for what can be imported)"
                    self._note(filename, number, what)
        return running

    def _drop(self, filename: str, line: int) -> None:
        self._dropped += 1
        self._note(filename, line, "did not finish when the file was loaded")
        for module, unit in self.units.items():
            if unit.filename == filename:
                kept = [statement for statement in unit.statements if statement[0] != line]
                self.units[module] = unit._replace(statements=kept)

    def _note(self, filename: str, line: int, what: str) -> None:
        if len(self._notes) < MAX_NOTES and (filename, line) not in self._notes:
            frame = self.frame(filename, line, "")
            self._notes[filename, line] = (
                f"{frame.file}, line {frame.line}: `{frame.source}` {what}. "
                "That part was skipped and the rest was graded."
            )


def _parsed(line: bytes) -> Any:
    try:
        return plain.loads(line.removeprefix(LOADING).decode())
    except ValueError:
        return None
