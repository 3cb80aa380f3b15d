"""Marks and feedback as plain records, to be rendered afterwards.

A `FailedCase` explains a failed line of a `QuestionResult`, and a `Result` lists a submission's
questions. The other classes here are their parts.
"""

from dataclasses import dataclass, field, replace

from .paper import Drawing
from .repair.edits import Change
from .tracing.steps import CodeRun


@dataclass(frozen=True)
class Frame:
    file: str
    line: int
    function: str
    source: str


@dataclass(frozen=True)
class Diagnosis:
    slug: str
    title: str
    hint: str


@dataclass(frozen=True)
class FailedCase:
    message: str
    public: bool  # whether the case is, or was shrunk from, a public one
    case_name: str = ""
    drawing: Drawing | None = None
    traceback: list[Frame] = field(default_factory=list)
    printed: str = ""
    run: CodeRun | None = None


@dataclass(frozen=True)
class Doubt:
    """Why a mark may be wrong, and what staff can do about it. Such a mark is not uploaded."""

    reason: str
    remedy: str


@dataclass(frozen=True)
class Fault:
    """Where an answer goes wrong, as shown by an edit with which every case passes."""

    places: list[Frame]  # the likeliest first
    edit: list[str] = field(default_factory=list)  # as a diff, unless it must not be shown
    kind: str = ""  # of that edit
    least_percent: float = 0  # of the question's points, which it earns whatever its lines say
    charged_in: str = ""  # another question, if the fault was first found and charged there
    repair: list[Change] = field(default_factory=list)  # it may be borrowed, so it is never shown
    partly_charged_in: str = ""  # another question, whose fault fails some more lines of this one

    @property
    def explanation(self) -> str:
        if self.charged_in:
            return (
                f"It fails only because of the fault in `{self.charged_in}`, so it loses no points."
            )
        if self.partly_charged_in:
            return (
                f"It has a fault of its own, but the fault in `{self.partly_charged_in}` is not "
                f"charged again. So it earns {self.least_percent:.0f}%."
            )
        if self.least_percent:
            return f"One small edit fixes this, so it earns at least {self.least_percent:g}%."
        return "Every case passes after a change there, but that change earns no points as a slip."


@dataclass(frozen=True)
class LineResult:
    name: str
    text: str
    score: float
    max_score: float
    # "passed"; "failed"; "blocked" by a basic line; or "unread", for a written answer
    status: str
    failed_cases: int = 0
    mistake: Diagnosis | None = None
    counterexample: FailedCase | None = None
    basic: bool = field(default=False, kw_only=True)  # no other line pays unless this one does


@dataclass(frozen=True)
class QuestionResult:
    name: str
    title: str
    cases: int
    lines: list[LineResult]
    doubts: list[Doubt] = field(default_factory=list, kw_only=True)
    staff_score: float | None = field(default=None, kw_only=True)  # in place of the lines' sum
    fault: Fault | None = field(default=None, kw_only=True)
    # The positions of those that it fails, unless a limit of time or memory had a part in that.
    failing_cases: tuple[int, ...] = field(default=(), kw_only=True)
    answered_as: str = field(default="", kw_only=True)  # the ID whose own version was answered

    @property
    def score(self) -> float:
        if self.staff_score is not None:
            return self.staff_score
        least = self.max_score * self.fault.least_percent / 100 if self.fault else 0
        return round(max(least, sum(line.score for line in self.lines)), 6)

    @property
    def passed(self) -> bool:
        return all(line.status == "passed" for line in self.lines)

    @property
    def may_have_fault(self) -> bool:
        """Whether it is an attempt that fails cases, so that it is worth looking for an edit."""
        unwritten = self.mistake and self.mistake.slug == "not-implemented"
        fails = self.cases and any(line.failed_cases for line in self.lines)
        return bool(fails and not unwritten and not self.doubts)

    def without_edit(self) -> "QuestionResult":
        return replace(self, fault=self.fault and replace(self.fault, edit=[], kind="", repair=[]))

    @property
    def max_score(self) -> float:
        return round(sum(line.max_score for line in self.lines), 6)

    @property
    def mistake(self) -> Diagnosis | None:
        """That of the first failed line. A later line's may not be what matters most."""
        if self.fault and self.fault.charged_in:
            return None
        return next((line.mistake for line in self.lines if line.status == "failed"), None)


@dataclass(frozen=True)
class Result:
    """One submission's. Unless `status` is "graded" there is no score, and `reason` says why."""

    student: str
    assignment: str
    max_score: float
    status: str = "graded"  # or "refused": the files are at fault; or "error": the grader is
    reason: str = ""
    questions: list[QuestionResult] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    title: str = ""  # the assignment's, as the course has it
    sheet_notes: tuple[str, ...] = ()  # those of the notes that are on written answers
    # Digests of what the result depends on, which tell a later run whether it still holds.
    program: str = ""  # the code that was run
    kit: str = ""
    settled: dict[str, str] = field(default_factory=dict)  # the tests of each finished question
    located: str = ""  # the tests and settings with which its faults were looked for

    @property
    def score(self) -> float | None:
        if self.status != "graded":
            return None
        return round(sum(question.score for question in self.questions), 6)
