import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problem_bank.errors import BankError
from problem_bank.marking import mark
from problem_bank.parts import Number, Order
from problem_bank.problem import Problem
from problem_bank.sheet import MAX_LINES, read_answers
from tests.problem_bank.proof import SEEDS

PROBLEM = Problem(("?",), (Order("path", "", "SAG", tuple("SAG")), Number("cost", "", 3)), ("!",))


@pytest.mark.parametrize(
    "text",
    [
        "path: S A G\ncost: 3",
        "\ufeff# Quiz\r\n\r\n[PATH] = S A G\r\n  Cost：3\r\n",
        "path: S,\n  A,\n  G\ncost:\n\n3",
        "path:\ncost:\npath: S A G\ncost: 3\ncost: 3",
    ],
)
def test_a_sheet_as_people_type_it(text):
    assert mark(PROBLEM, read_answers(PROBLEM, text)).score == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cost: 3\npth: S", "Line 2.*Did you mean 'path'"),
        ("cost: 3\n4", "Line 2.*expected a line like"),
        ("cost: 3\ncost: 4", "answered twice"),
    ],
)
def test_a_fault_is_pointed_to(text, message):
    with pytest.raises(BankError, match=message):
        read_answers(PROBLEM, text)


def test_the_longest_sheet():
    assert read_answers(PROBLEM, "cost: 3\n" * MAX_LINES) == {"cost": "3"}
    with pytest.raises(BankError, match="at most 2,000 lines"):
        read_answers(PROBLEM, "cost: 3\n" * (MAX_LINES + 1))


@settings(max_examples=15 * SEEDS)
@given(st.lists(st.sampled_from(["path", "cost", *":=#[] \n\rSA3"]) | st.text(max_size=3)))
def test_any_sheet_is_marked_or_explained(pieces):
    try:
        answers = read_answers(PROBLEM, "".join(pieces))
    except BankError:
        return
    assert 0 <= mark(PROBLEM, answers).score <= 2
