"""A resemblance to a known mistake is named only on enough evidence."""

import pytest

from autograder.portable.attempt import reply
from autograder.portable.diagnosis import RESEMBLANCE, described, diagnose
from autograder.portable.judge import examine
from autograder.portable.question import Case, KnownMistake, PreparedQuestion, RubricLine
from autograder.portable.question import Test as Check
from autograder.portable.run import Failure


def by_assertion(run):
    assert run.answer == pytest.approx(run.key), "Wrong."


def with_a_constant_kind(run):
    if run.answer != pytest.approx(run.key):
        raise Failure("Wrong.", kind="wrong")


def diagnosed(answer, variant, check=by_assertion):
    """The function should return n, for 1 to 10 on the first line and 11 to 20 on the second."""
    names = ["first", "second"]
    cases = [Case((n,), n, names[n > 10], n, True) for n in range(1, 21)]
    lines, tests = [RubricLine(n, n, 1) for n in names], [Check(n, n, (n,), check) for n in names]
    question = PreparedQuestion("f", "", "work.f", None, 1, lines, tests, cases, [])

    def findings(function):
        return examine(question, cases, [reply("returned", function(c.key)) for c in cases])

    question.mistakes = [KnownMistake("known", "", "Hint.", [findings(variant).behaviour])]
    found = findings(answer)
    return {
        line: slug and described(question, slug, found.failures[line]).hint
        for line, slug in diagnose(question, found).items()
        if slug
    }


@pytest.mark.parametrize("check", [by_assertion, with_a_constant_kind])
def test_numbers_that_differ_by_rounding_match(check):
    hint = f"{RESEMBLANCE} Hint."
    named = diagnosed(lambda n: n * 0.1 * 3, lambda n: 3 * n / 10, check)
    assert named == {"first": hint, "second": hint}


@pytest.mark.parametrize("check", [by_assertion, with_a_constant_kind])
def test_failing_the_same_cases_with_other_answers_is_no_match(check):
    assert diagnosed(lambda n: n / 7, lambda n: n / 3, check) == {}


def test_one_answer_for_every_case_tells_nothing():
    assert diagnosed(lambda n: None, lambda n: None) == {}


def test_one_case_is_not_enough():
    assert diagnosed(lambda n: n + (n == 1), lambda n: n + (n == 1)) == {}


def test_a_late_match_counts_only_if_no_earlier_failure_is_unexplained():
    def late(n):
        return -n if n > 10 else n

    assert list(diagnosed(late, late)) == ["second"]
    assert diagnosed(lambda n: late(n) + (n < 5), late) == {}


def test_a_mistake_that_the_question_does_not_list_is_not_named():
    def names_another(run):
        raise Failure("Wrong.", mistake="unlisted")

    assert diagnosed(lambda n: 0, lambda n: 1, names_another) == {}
