"""Whatever a worker writes, the student gets a mark, and only right answers earn any of it."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.lookup import bundled_names
from autograder.course.package import student_sources
from autograder.portable.attempt import RUNAWAYS, reply
from autograder.portable.job import LOADING, NOT_TRIED, CasesJob, Transcript
from autograder.portable.marking import mark
from autograder.portable.student_code import StudentCode, package_sources

EVERY_ASSIGNMENT = [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in bundled_names()]
ENDINGS = sorted({*RUNAWAYS, "returned", "raised", "missing"})
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*ENDINGS, "", "A"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["tuple", "set", "dict", "other", "x"]), inner, max_size=1
        )
    ),
    max_leaves=5,
)
NOISE = st.binary(max_size=8) | st.sampled_from(
    [
        *(NOT_TRIED, LOADING, b'#["x", 1]', b"[" * 900 + b"]" * 900),
        *map(reply, ENDINGS),
        reply("raised", error_type="TypeError", message="'<' not supported between instances"),
    ]
)
# Each names the lines that it applies to: a start, and a step or 0 for that line alone.
TAMPERING = st.lists(
    st.tuples(
        st.sampled_from(["drop", "repeat", "reorder", "cut", "replace", "mutate", "truncate"]),
        st.integers(0, 300),
        st.integers(0, 3),
        NOISE,
        st.tuples(st.lists(st.integers(0, 20), min_size=1, max_size=4), JSON),
    ),
    min_size=1,
    max_size=3,
)


def mutated(line, path, value):
    try:
        whole = inner = json.loads(line)
    except (ValueError, RecursionError):
        return line
    holder = at = None
    for step in path:
        if isinstance(inner, dict | list) and inner:
            places = list(inner) if isinstance(inner, dict) else range(len(inner))
            holder, at = inner, places[step % len(places)]
            inner = holder[at]
    if holder is not None:
        holder[at] = copy.deepcopy(value)
    return json.dumps(whole).encode()


def tampered(lines, tampering):
    for how, start, step, noise, mutation in tampering:
        start %= len(lines) or 1
        places = range(start, len(lines) if step else start + 1, step or 1)
        if how == "cut":
            lines = lines[:start]
        elif how == "reorder":
            lines = lines[:1] + lines[start + 1 :] + lines[1 : start + 1]
        else:
            change = {
                "drop": lambda line: [],
                "repeat": lambda line: [line, line],
                "replace": lambda line, noise=noise: [noise],
                "mutate": lambda line, mutation=mutation: [mutated(line, *mutation)],
                "truncate": lambda line: [line[: len(line) // 2]],
            }[how]
            lines = [
                new
                for at, old in enumerate(lines)
                for new in (change(old) if at in places else [old])
            ]
    return lines


def marked(suite, question, reply_to, tampering):
    def forger(job, _allowance):
        assert isinstance(job, CasesJob)
        lines = [LOADING, *(reply_to(case) for group in job.groups for case in group)]
        return Transcript(tampered(lines, tampering))

    return mark(question, StudentCode(suite.assignment.name, suite.given, {}, forger))


def with_replies(suite):
    """Each question, and the reference's reply to each of its cases."""
    for question in suite.questions:
        replies = question.run_trusted(question.solution, question.cases)
        yield (
            question,
            dict(zip((case.marshalled for case in question.cases), replies, strict=True)),
        )


@pytest.mark.parametrize("name", EVERY_ASSIGNMENT)
def test_no_replies_earn_a_point_without_answers_or_make_the_grader_fail(grader, name):
    suite = grader(name).suite
    questions = list(with_replies(suite))

    @settings(max_examples=60)
    @given(st.sampled_from(questions), TAMPERING)
    def holds(question, tampering):
        prepared, right = question
        result = marked(suite, prepared, lambda case: right.get(case, NOT_TRIED), tampering)
        assert 0 <= result.score <= prepared.points

        def no_answer(case):
            return reply("returned", {"other": "no answer"})

        assert marked(suite, prepared, no_answer, tampering).score == 0

    holds()


@pytest.mark.parametrize("name", EVERY_ASSIGNMENT)
def test_no_harness_can_excuse_every_case_by_returning_none(grader, name):
    suite = grader(name).suite
    for prepared in suite.questions:
        nothing = marked(suite, prepared, lambda case: reply("returned", None), [])
        assert nothing.score == 0, prepared.name


SKIPS_EVERYTHING = 'import sys; sys.modules["autograder.portable.job"].RUNAWAYS = {""}'
WRITES_SKIPS = """
import os
for descriptor in range(3, 10):
    try:
        os.read(descriptor, 0); os.write(descriptor, b"#\\n" + b"-\\n" * 2000)
    except OSError:
        pass
"""
ERASES_ITS_REPLIES = """
import ctypes
mmap = ctypes.CDLL(None).mmap
mmap.restype = ctypes.c_long
for descriptor in range(3, 10):
    if (address := mmap(None, 4096, 3, 1, descriptor, 0)) != -1:
        ctypes.memset(address, 32, 4096); import os; os._exit(0)
"""


@pytest.mark.parametrize("name", EVERY_ASSIGNMENT)
@pytest.mark.parametrize("source", [SKIPS_EVERYTHING, ERASES_ITS_REPLIES])
def test_a_real_worker_that_tampers_gets_a_zero(grader, tmp_path, name, source):
    assert_scores_zero(grader, tmp_path, name, source)


@pytest.mark.xdist_group("mdp")
def test_a_real_worker_that_writes_skips_gets_a_zero(grader, tmp_path):
    assert_scores_zero(grader, tmp_path, "mdp", WRITES_SKIPS)  # each question takes seconds


def assert_scores_zero(grader, tmp_path, name, source):
    for file in grader(name).suite.assignment.student_files:
        (tmp_path / file).write_text(source)
    result = grader(name).grade("someone", tmp_path)
    assert (result.status, result.score) == ("graded", 0)


@pytest.mark.xdist_group("search")
@pytest.mark.parametrize("damage", ["del record.expanded", "record.expanded = [[], 999]"])
def test_a_damaged_record_is_the_students_failure(grader, mark_source, damage):
    source = student_sources(grader("search").suite.assignment, solved=True)["algorithms.py"]
    source += f"""
search = breadth_first_search
def breadth_first_search(problem):
    answer, record = search(problem), problem.actions.__self__.record
    {damage}
    return answer
"""
    result = mark_source("search", "breadth_first_search", source)
    assert (result.score, result.doubts) == (0, [])


@pytest.mark.xdist_group("search")
def test_a_submission_that_uses_up_its_time_is_in_doubt(grader, monkeypatch):
    monkeypatch.setattr("autograder.portable.student_code.SUBMISSION_SECONDS", 0.01)
    warm = grader("search")
    question = next(
        question for question in warm.suite.questions if question.name == "misplaced_tiles"
    )
    slow = "def misplaced_tiles(state, goal): return sum(range(10**6))"
    sources = package_sources("search", {"heuristics.py": slow})
    result = mark(question, StudentCode("search", warm.suite.given, sources, warm.sandbox.run))
    assert "before misplaced_tiles was finished" in result.doubts[0].reason
