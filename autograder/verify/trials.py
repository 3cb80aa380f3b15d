"""The trials. Each returns what is wrong with the tests, or "" if nothing is."""

import multiprocessing
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from autograder.authoring import Mistake
from autograder.grading.grader import Grader
from autograder.portable.candidate import Candidate, package_sources
from autograder.portable.diagnosis import diagnose
from autograder.portable.judge import examine
from autograder.portable.marking import mark
from autograder.portable.paper import GraderError, Paper
from autograder.portable.text import points, question_lines
from autograder.sandbox.launcher import Sandbox
from autograder.suite.load import Suite
from autograder.suite.setter import Setter

from .expectations import Sample

Trial = Callable[[Grader], str]
Sources = Mapping[str, str]  # the files that a student writes, by name

SURVIVED = "survived"
CONSTANTS = ("None", "0", "1", "True", "False", "[]", "{}", "''", "(0, None)")

_grader: Grader  # each pool process has its own
_trials: Sequence[Trial]


def run_trials(suite: Suite, trials: Sequence[Trial], jobs: int, confined: bool) -> Iterator[str]:
    """Their outcomes, in order. The pool is forked at once, before any progress bar's thread."""
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(min(jobs, len(trials)), context, _start, (suite, trials, confined))
    pending = pool.map(_run, range(len(trials)))

    def outcomes() -> Iterator[str]:
        try:
            yield from pending
        except BrokenExecutor as error:
            raise GraderError("A process was killed. Try again with fewer --jobs.") from error
        finally:
            pool.shutdown(cancel_futures=True)

    return outcomes()


def _start(suite: Suite, trials: Sequence[Trial], confined: bool) -> None:
    global _grader, _trials
    _grader = Grader(suite, Sandbox(suite.assignment.allowed_imports, confined=confined))
    _trials = trials


def _run(number: int) -> str:
    try:
        return _trials[number](_grader)
    except GraderError as error:
        return str(error)


def earns_everything(paper: Paper, sources: Sources, grader: Grader) -> str:
    candidate = _candidate(sources, grader)
    result = mark(paper, candidate)
    if all(line.status == "passed" for line in result.lines):
        return "\n".join(candidate.notes)
    return "\n".join([*(text for _, text in question_lines(result)), *candidate.notes])


def earns_nothing(paper: Paper, sources: Sources, grader: Grader) -> str:
    score = mark(paper, _candidate(sources, grader)).score
    return f"It earns {points(score)} of {points(paper.points)}." if score else ""


def no_constant_earns(paper: Paper, stubs: Sources, grader: Grader) -> str:
    file = paper.module.rpartition(".")[2] + ".py"
    for constant in CONSTANTS:
        source = f"def {paper.name}(*args, **options): return {constant}"
        if _objects(paper, _candidate({**stubs, file: source}, grader), basic_only=True):
            continue
        return f"`return {constant}` passes the basic line."
    return ""


def gets_its_marks(sample: Sample, grader: Grader) -> str:
    result = grader.grade(sample.name, sample.path)
    if result.status != sample.status:
        return f"It is {result.status}, not {sample.status}. {result.reason}"
    asked = {paper.name for paper in grader.suite.papers} | set(sample.loses)
    said = []
    for question in (question for question in result.questions if question.name in asked):
        expected, slug = sample.loses.get(question.name), getattr(question.mistake, "slug", "")
        lost = question.score < question.max_score
        if lost and expected is None:
            said += [text for _, text in question_lines(question)]
        elif not lost and expected is not None:
            said.append(f"{question.name} earns full marks, and should not.")
        elif lost and slug != expected:
            said.append(f"{question.name} is put down to {slug!r}, not {expected!r}.")
    return "\n".join(said)


def is_caught(setter: Setter, paper: Paper, mistake: Mistake, _grader: Grader) -> str:
    for number, variant in enumerate(mistake.variants, 1):
        findings = setter.findings(paper, variant)
        if len(findings.crashes) == sum(map(len, findings.misses.values())):
            what = "crashes a test" if findings.crashes else "passes every test"
            return f"Variant {number} {what}."
        if others := set(diagnose(paper, findings).values()) - {mistake.slug, None}:
            return f"Variant {number} is put down to {', '.join(sorted(map(str, others)))}."
    return ""


def is_killed(papers: Sequence[Paper], sources: Sources, grader: Grader) -> str:
    candidate = _candidate(sources, grader)
    return "" if any(_objects(paper, candidate) for paper in papers) else SURVIVED


def _objects(paper: Paper, candidate: Candidate, *, basic_only: bool = False) -> bool:
    """Whether a line is lost. A crash of a test is raised, unless a basic line is lost anyway."""
    findings = examine(paper, paper.cases, candidate.replies(paper, paper.cases))
    fails_basics = findings.surely_fails_basics(paper)
    if not fails_basics:
        findings.require_no_crash(paper)
    return fails_basics if basic_only else bool(findings.misses)


def _candidate(sources: Sources, grader: Grader) -> Candidate:
    package = grader.suite.assignment.name
    return Candidate(
        package, grader.suite.given, package_sources(package, sources), grader.sandbox.run
    )
