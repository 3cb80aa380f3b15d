"""The class report: what it says is worked out here, one student at a time."""

import re
import statistics
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from autograder.portable.results import QuestionResult
from autograder.term.marks import STAFF_LINE, Mark

from .records import Summary, summary_of

BINS = 10
# With fewer students than this, a line that nobody passes says little about its tests.
TELLING_CLASS = 10
# What differs between two students who fail alike: quoted values, containers and numbers.
_PARTICULARS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|\[.*\]|\(.*\)|\{.*\}|-?\d+(\.\d+)?""")

_UNGRADED = {
    "error": ("The grader failed", "These have no mark yet. Grade again once the cause is mended."),
    "refused": ("Could not be read", "Mend the files, or mark `overall` in staff/marks.csv."),
    "missing": ("Nothing handed in", ""),
}


class Row(NamedTuple):
    summary: Summary
    groups: list["Group"]
    notes: Sequence[str]

    @property
    def link(self) -> str:
        return f"students/{quote(self.summary.student)}/feedback.html"

    @property
    def remarks(self) -> list[str]:
        mark = self.summary
        remarks = [
            mark.status != "graded" and f"{mark.status}: {mark.reason[-600:]}",
            mark.late and f"{mark.late} late",
            mark.overridden and "total set by staff",
            mark.adjustment and f"adjusted by {mark.adjustment:+g}",
            mark.awaiting and f"awaiting {', '.join(mark.awaiting)}",
            *(group.title for group in self.groups if group.kind == "mistake"),
            *self.notes,
        ]
        return [str(remark) for remark in remarks if remark]


@dataclass(eq=False)
class Group:
    """Students with something in common. The page can list just them."""

    number: int
    kind: str  # "attention", "mistake", "unexplained" or "bin"
    title: str
    detail: str
    rows: list[Row] = field(default_factory=list)
    questions: Counter[str] = field(default_factory=Counter)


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
        """Of the class, in percent: those with full marks, some and none."""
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

    def add(self, mark: Mark, outdated: Sequence[str] = (), notes: Sequence[str] = ()) -> None:
        """`outdated` are the items that staff marked before the submission last changed.

        `notes` say how the submission was found in the download, and are for staff alone.
        """
        row = Row(summary_of(mark), [], notes)
        self.rows.append(row)
        if mark.score is not None:
            share = mark.score / self.max_score if self.max_score else 1
            self._join(row, self.bins[min(BINS - 1, int(round(share * BINS, 6)))])
        for title, detail in _concerns(mark, outdated):
            self._join(row, self._group("attention", title, detail))
        if notes:
            self._join(row, self._group("attention", "Notes on the download", "See their remarks."))
        for question in mark.result.questions:
            self._add_question(row, question)

    def _add_question(self, row: Row, question: QuestionResult) -> None:
        if question.name not in self.questions:
            self.questions[question.name] = Difficulty(
                question.name, question.title, question.max_score
            )
        failed = [line for line in question.lines if line.status == "failed"]
        self.questions[question.name].scores[question.score] += 1
        self.questions[question.name].failed_lines.update(line.text for line in failed)
        for mistake in dict.fromkeys(line.mistake for line in failed if line.mistake):
            group = self._group("mistake", mistake.title, mistake.hint, mistake.slug)
            self._join(row, group).questions[question.name] += 1
        unexplained = [line for line in failed if line.counterexample and not line.mistake]
        if unexplained and (first := unexplained[0].counterexample):
            likeness = (*(line.name for line in unexplained), _PARTICULARS.sub("", first.message))
            title = f"{question.title}: fails {', '.join(line.name for line in unexplained)}"
            self._join(row, self._group("unexplained", title, first.message, likeness))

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
        """The largest first."""
        found = (group for group in self._groups.values() if group.kind == kind)
        return sorted(found, key=lambda group: -len(group.rows))

    @property
    def scores(self) -> list[float]:
        return [row.summary.score for row in self.rows if row.summary.score is not None]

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
                if count == question.scores.total() >= TELLING_CLASS and text != STAFF_LINE:
                    yield f"Everyone fails “{text}” in {question.name}. Check its tests."


def _concerns(mark: Mark, outdated: Sequence[str]) -> Iterator[tuple[str, str]]:
    if mark.status != "graded":
        yield _UNGRADED[mark.status]
        if any(decision.points is not None for decision in mark.decisions):
            yield "Staff marks are not counted", "With nothing graded, only `overall` counts."
    if mark.total_override is not None and not outdated:
        return
    for item in mark.awaiting:
        yield f"Awaiting a staff mark: {item}", "It counts as 0 until it is in a marks sheet."
    if outdated:
        yield "Handed in again after staff marked it", "The staff's marks still count. Check them."
    if mark.automatic.score is None:
        return
    if mark.lateness.deadline and not mark.lateness.submitted_at:
        yield "No submission time", "Treated as on time. Give the time in staff/submitted.csv."
    if mark.automatic.score == 0:
        yield "No test passed", "The wrong file may have been handed in."
