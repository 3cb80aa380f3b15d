"""The class report: what it says is worked out here, one student at a time."""

import re
import statistics
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import NamedTuple
from urllib.parse import quote

from autograder.intake.entries import Entry
from autograder.portable.results import QuestionResult

from ..grades import STAFF_LINE, Grade, Hold

BINS = 10
# With fewer students than this, a line that nobody passes says little about its tests.
TELLING_CLASS = 10
# What differs between two students who fail alike: quoted values, containers and numbers.
_PARTICULARS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|\[.*\]|\(.*\)|\{.*\}|-?\d+(\.\d+)?""")
_TOKEN = re.compile(r"\.?\w+\(|[<>=!+-]=|\w+|\S")  # the name of what is called is kept


class Concern(NamedTuple):
    title: str
    advice: str = ""
    urgent: bool = False  # someone who handed in will have no mark


_UNGRADED = {
    "error": Concern("The grader failed", "Grade again once the cause is fixed.", True),
    "refused": Concern(
        "Could not be read", "Fix the files, or mark `overall` in staff/marks.csv.", True
    ),
    "missing": Concern("Nothing handed in"),
}


class Row(NamedTuple):
    grade: Grade
    groups: list["Group"]
    notes: Sequence[str]

    @property
    def link(self) -> str:
        return f"students/{quote(self.grade.student)}/feedback.html"

    def awaits(self, question: str) -> bool:
        """Whether a person has yet to mark the question, or a part of it."""
        return any(item.partition(".")[0] == question for item in self.grade.awaiting)

    @property
    def remarks(self) -> list[str]:
        grade = self.grade
        remarks = [
            grade.status in _UNGRADED and f"{grade.status}: {grade.result.reason[-600:]}",
            *(f"held: {hold}" for hold in grade.holds),
            *(f"released by staff: {hold}" for hold in grade.released),
            grade.lateness.periods and f"{grade.lateness.amount} late",
            grade.total_override is not None and "total set by staff",
            grade.adjustment and f"adjusted by {grade.adjustment:+g}",
            *(group.title for group in self.groups if group.kind == "mistake"),
            *self.notes,
        ]
        return [str(remark).removesuffix(".") for remark in remarks if remark]


@dataclass(eq=False)
class Group:
    """Students with something in common. The page can list just them."""

    number: int
    kind: str  # "attention", "mistake", "edit", "unexplained" or "bin"
    title: str
    detail: str
    urgent: bool = False
    rows: list[Row] = field(default_factory=list)
    questions: Counter[str] = field(default_factory=Counter)
    holds: dict[Hold, list[Row]] = field(default_factory=dict)  # whose marks each one holds


@dataclass
class Difficulty:
    name: str
    title: str
    max_score: float
    scores: Counter[float] = field(default_factory=Counter)
    failed_lines: Counter[str] = field(default_factory=Counter)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores.elements())

    @property
    def shares(self) -> dict[str, float]:
        """Return the percentages of the class that have full marks, some marks and none."""
        full = sum(count for score, count in self.scores.items() if score >= self.max_score)
        none = self.scores[0] if self.max_score else 0
        counts = {"full": full, "some": self.scores.total() - full - none, "none": none}
        return {key: 100 * count / self.scores.total() for key, count in counts.items()}


class ClassReport:
    def __init__(self, title: str, max_score: float) -> None:
        self.title = title
        self.max_score = max_score
        self.rows: list[Row] = []
        self.questions: dict[str, Difficulty] = {}
        self._groups: dict[Hashable, Group] = {}
        step = 100 // BINS
        self.bins = [self._group("bin", f"{low}–{low + step}%") for low in range(0, 100, step)]

    def add(self, grade: Grade, entry: Entry) -> None:
        row = Row(grade.without_feedback(), [], entry.notes)
        self.rows.append(row)
        if grade.score is not None:
            share = grade.score / self.max_score if self.max_score else 1
            self._join(row, self.bins[min(BINS - 1, int(round(share * BINS, 6)))])
        for hold in grade.holds:
            group = self._join(row, self._group("attention", hold.title))
            group.urgent = True
            group.holds.setdefault(hold, []).append(row)
        for concern in _concerns(grade, entry):
            group = self._join(row, self._group("attention", concern.title, concern.advice))
            group.urgent = concern.urgent
        for question in grade.result.questions:
            if question.name not in self.questions:
                difficulty = Difficulty(question.name, question.title, question.max_score)
                self.questions[question.name] = difficulty
            if not row.awaits(question.name):  # it is not yet a zero
                self._add_question(row, question)

    def _add_question(self, row: Row, question: QuestionResult) -> None:
        failed = [line for line in question.lines if line.status == "failed"]
        self.questions[question.name].scores[question.score] += 1
        if question.fault and question.fault.charged_in:
            return
        self.questions[question.name].failed_lines.update(
            line.text for line in failed if line.text != STAFF_LINE
        )
        for mistake in dict.fromkeys(line.mistake for line in failed if line.mistake):
            group = self._group("mistake", mistake.title, mistake.hint, mistake.slug)
            self._join(row, group).questions[question.name] += 1
        if (fault := question.fault) and fault.edit:
            title = f"{question.title.rstrip('.')}: {fault.kind}"
            group = self._group("edit", title, "\n".join(fault.edit), _shape_of_edit(fault.edit))
            self._join(row, group).questions[question.name] += 1
            return
        unexplained = [line for line in failed if line.counterexample and not line.mistake]
        if unexplained and (first := unexplained[0].counterexample):
            likeness = (*(line.name for line in unexplained), _PARTICULARS.sub("", first.message))
            failures = " and ".join(f"“{line.text.rstrip('.')}”" for line in unexplained)
            title = f"{question.title.rstrip('.')}: fails {failures}"
            group = self._group("unexplained", title, first.message, likeness)
            self._join(row, group).questions[question.name] += 1

    def _group(self, kind: str, title: str, detail: str = "", key: Hashable = "") -> Group:
        if (kind, title, key) not in self._groups:
            self._groups[kind, title, key] = Group(len(self._groups), kind, title, detail)
        return self._groups[kind, title, key]

    @staticmethod
    def _join(row: Row, group: Group) -> Group:
        if group not in row.groups:
            row.groups.append(group)
            group.rows.append(row)
        return group

    def groups(self, kind: str) -> list[Group]:
        """Return the groups of one kind: the urgent ones first, and then the largest."""
        found = (group for group in self._groups.values() if group.kind == kind)
        return sorted(found, key=lambda group: (not group.urgent, -len(group.rows)))

    @property
    def fault_groups(self) -> list[Group]:
        """The groups of students whom the tests fail alike."""
        return [group for group in self._groups.values() if group.questions]

    @property
    def scores(self) -> list[float]:
        return [row.grade.score for row in self.rows if row.grade.score is not None]

    @property
    def held(self) -> int:
        return sum(row.grade.status == "held" for row in self.rows)

    @property
    def figures(self) -> dict[str, float]:
        if not (scores := self.scores):
            return {}
        return {
            "mean": statistics.fmean(scores),
            "median": statistics.median(scores),
            "standard deviation": statistics.pstdev(scores),
            "lowest": min(scores),
            "highest": max(scores),
        }

    @property
    def suspect_lines(self) -> Iterator[str]:
        for question in self.questions.values():
            for text, count in question.failed_lines.items():
                if count == question.scores.total() >= TELLING_CLASS:
                    yield f"Everyone fails “{text}” in {question.name}. Check its tests."


def _shape_of_edit(diff: Sequence[str]) -> Hashable:
    """What an edit takes out and puts in, whatever the student calls their variables."""
    tokens: dict[str, Counter[str]] = {"-": Counter(), "+": Counter()}
    for line in diff:
        tokens[line[0]].update(_TOKEN.findall(line[1:]))
    differences = tokens["-"] - tokens["+"], tokens["+"] - tokens["-"]
    return tuple(
        frozenset("name" if each.isidentifier() and not iskeyword(each) else each for each in side)
        for side in differences
    )


def _concerns(grade: Grade, entry: Entry) -> Iterator[Concern]:
    """Yield what staff should see, other than the doubts that hold a mark."""
    if entry.notes and not (entry.unclaimed and grade.holds):
        yield Concern("Notes on the download", "They are among the remarks below.")
    if grade.status in _UNGRADED:
        yield _UNGRADED[grade.status]
        if any(decision.points is not None for decision in grade.decisions):
            yield Concern(
                "Staff marks are not counted", "Nothing was graded, so only `overall` counts."
            )
    if grade.automatic.score == 0 and grade.total_override is None:
        yield Concern("No test passed", "The wrong file may have been handed in.")
