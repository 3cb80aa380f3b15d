"""Marks and feedback as plain records, to be rendered afterwards."""

from dataclasses import dataclass, field

from .paper import Drawing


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


@dataclass(frozen=True)
class Doubt:
    """Why a mark may be wrong, and what staff can do about it. Such a mark is not uploaded."""

    reason: str
    remedy: str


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

    @property
    def score(self) -> float:
        if self.staff_score is not None:
            return self.staff_score
        return round(sum(line.score for line in self.lines), 6)

    @property
    def max_score(self) -> float:
        return round(sum(line.max_score for line in self.lines), 6)

    @property
    def mistake(self) -> Diagnosis | None:
        return next((line.mistake for line in self.lines if line.mistake), None)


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

    @property
    def score(self) -> float | None:
        if self.status != "graded":
            return None
        return round(sum(question.score for question in self.questions), 6)
