"""The trials. Each returns what is wrong with the tests, or "" if nothing is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from typing import Protocol

from autograder.authoring import Mistake
from autograder.common.processes import process_pool
from autograder.grading.grader import Grader
from autograder.grading.sandboxes import open_sandbox
from autograder.portable.diagnosis import diagnose
from autograder.portable.judge import examine
from autograder.portable.marking import mark
from autograder.portable.question import GraderError, PreparedQuestion
from autograder.portable.student_code import StudentCode, package_sources
from autograder.portable.text import points, question_lines
from autograder.sandbox.interface import SandboxKind
from autograder.suite.load import Suite
from autograder.suite.staff_question import StaffQuestion

from .expectations import Sample

Trial = Callable[[Grader], str]
Sources = Mapping[str, str]  # the files that a student writes, by name

SURVIVED = "survived"
NEVER_NAMED = "never named"  # a mistake whose variants lose marks, but never get its name
UNANSWERED = ("not-implemented", "missing-function")  # which an inherited question may be
CONSTANTS = ("None", "0", "1", "True", "False", "[]", "{}", "''", "(0, None)")

_grader: Grader  # each pool process has its own
_trials: Sequence[Trial]


class Plan(Protocol):
    """The trials to run. It must be picklable, for systems that cannot fork."""

    @property
    def suite(self) -> Suite: ...

    @property
    def trials(self) -> Sequence[Trial]: ...


def run_trials(plan: Plan, jobs: int, sandbox: SandboxKind) -> Iterator[str]:
    """Return the trials' outcomes, in order.

    The processes are forked at once, before a progress bar can start its thread.
    """
    count = len(plan.trials)
    pool = process_pool(min(jobs, count), _start, plan, sandbox)
    pending = pool.map(_run, range(count))

    def outcomes() -> Iterator[str]:
        try:
            yield from pending
        except BrokenExecutor as error:
            raise GraderError("A process was killed. Try again with fewer --jobs.") from error
        finally:
            pool.shutdown(cancel_futures=True)

    return outcomes()


def _start(plan: Plan, sandbox: SandboxKind) -> None:
    global _grader, _trials
    _grader = Grader(plan.suite, open_sandbox(sandbox, plan.suite.assignment.allowed_imports))
    _trials = plan.trials


def _run(number: int) -> str:
    try:
        return _trials[number](_grader)
    except GraderError as error:
        return str(error)


def earns_everything(question: PreparedQuestion, sources: Sources, grader: Grader) -> str:
    student_code = _student_code(sources, grader)
    result = mark(question, student_code)
    if result.passed:
        return "\n".join(student_code.notes)
    return "\n".join([*(text for _, text in question_lines(result)), *student_code.notes])


def earns_nothing(question: PreparedQuestion, sources: Sources, grader: Grader) -> str:
    score = mark(question, _student_code(sources, grader)).score
    return f"It earns {points(score)} of {points(question.points)}." if score else ""


def no_constant_earns(question: PreparedQuestion, stubs: Sources, grader: Grader) -> str:
    file = question.module.rpartition(".")[2] + ".py"
    for constant in CONSTANTS:
        source = f"def {question.name}(*args, **options): return {constant}"
        if _objects(question, _student_code({**stubs, file: source}, grader), basic_only=True):
            continue
        return f"`return {constant}` passes the basic line."
    return ""


def gets_its_marks(sample: Sample, grader: Grader) -> str:
    result = grader.attempt(sample.path)
    if result.status != sample.status:
        return f"It is {result.status}, not {sample.status}. {result.reason}"
    asked = {prepared.name for prepared in grader.suite.questions}
    unanswered = (q.name for q in result.questions if getattr(q.mistake, "slug", "") in UNANSWERED)
    asked -= {name for name in unanswered if grader.suite.assignment.inherited(name)}
    asked |= set(sample.loses)
    said = []
    for question in (question for question in result.questions if question.name in asked):
        expected, slug = sample.loses.get(question.name), getattr(question.mistake, "slug", "")
        lost = question.score < question.max_score
        if lost and expected is None:
            said += [text for _, text in question_lines(question)]
        elif not lost and expected is not None:
            said.append(f"{question.name} earns full marks, and should not.")
        elif lost and slug != expected:
            said.append(f"{question.name} has the mistake {slug!r}, not {expected!r}.")
    return "\n".join(said)


def is_caught(question: StaffQuestion, mistake: Mistake, _grader: Grader) -> str:
    named: set[str | None] = set()
    for number, variant in enumerate(mistake.variants, 1):
        findings = question.findings(variant)
        if len(findings.crashes) == sum(map(len, findings.failures.values())):
            what = "crashes a test" if findings.crashes else "passes every test"
            return f"Variant {number} {what}."
        named.update(diagnose(question, findings).values())
        if others := named - {mistake.slug, None}:
            return f"Variant {number} is put down to {', '.join(sorted(map(str, others)))}."
    return "" if mistake.slug in named else NEVER_NAMED


def is_killed(questions: Sequence[PreparedQuestion], sources: Sources, grader: Grader) -> str:
    student_code = _student_code(sources, grader)
    return "" if any(_objects(question, student_code) for question in questions) else SURVIVED


def _objects(
    question: PreparedQuestion, student_code: StudentCode, *, basic_only: bool = False
) -> bool:
    """Return whether a line is lost. Raise a test's crash, unless a basic line is lost anyway."""
    findings = examine(question, question.cases, student_code.replies(question, question.cases))
    fails_basics = findings.surely_fails_basics(question)
    if not fails_basics:
        findings.require_no_crash(question)
    return fails_basics if basic_only else bool(findings.failures)


def _student_code(sources: Sources, grader: Grader) -> StudentCode:
    return grader.student_code(package_sources(grader.suite.assignment.name, sources))
