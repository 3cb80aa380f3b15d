import math
from fractions import Fraction

import pytest

from problem_bank.errors import BankError, Unreadable
from problem_bank.follow import Best, Carry, Formula
from problem_bank.marking import mark
from problem_bank.parts import Choice, Number, Order, Table, Ticks
from problem_bank.problem import Problem
from problem_bank.reading import MAX_ANSWER

LETTERS = tuple("ABCDNO")


def marked(*parts, **answers):
    return mark(Problem(("Question",), parts, ("Solution",)), answers)


def verdicts(*parts, **answers):
    return [each.verdict for each in marked(*parts, **answers).fields]


@pytest.mark.parametrize(
    "text",
    ["37 1/3", "37,33", "37.333", "112/3", "37⅓", " 37+1/3 ", "V(s) = 37.33", "≈37.33 min", "37"],
)
def test_a_number_as_people_type_it(text):
    assert verdicts(Number("x", "", Fraction(112, 3), also=(37,)), x=text) == ["right"]


@pytest.mark.parametrize(
    ("key", "text", "verdict"),
    [
        (-12, "−12", "right"),
        (-12, "- 12.0", "right"),
        (-12, "12", "wrong"),
        (12, "12.005", "wrong"),
        (123456, "123.456", "right"),
        (123456, "123,456", "right"),
        (1, "1,000", "unreadable"),
        (2, "1,000", "wrong"),
        (Fraction(2469, 2), "1,234.5", "right"),
        (Fraction(2469, 2), "1.234,5", "right"),
        (5, "n12 = max(3, 5)", "unreadable"),
        (5, "V(s1) = 5", "right"),
        (5, ">= 5", "unreadable"),
        (5, "≠ 5", "unreadable"),
        (64, "2⁶", "unreadable"),
        (5, "3\u03365", "unreadable"),
        (Fraction(1, 3), "0.3\u0305", "unreadable"),
        (Fraction(-1, 2), "-1 + 1/2", "unreadable"),
        (30, "0.5 hours", "unreadable"),
        (Fraction(5, 4), "1,250", "right"),
        (-math.inf, "-∞", "right"),
        (math.inf, "+Infinity", "right"),
        (Fraction(1, 3), "inf", "wrong"),
        (3, "3 or 4", "unreadable"),
        (3, "3 4", "unreadable"),
        (3, "1/0", "unreadable"),
        (3, "1e999999999", "unreadable"),
        (3, "3" * 5000, "unreadable"),
        (3, "  ", "blank"),
    ],
)
def test_numbers(key, text, verdict):
    assert verdicts(Number("x", "", key), x=text) == [verdict]


@pytest.mark.parametrize("text", ["a, c", "C A", "{A,C}", "AC", "A and C.", "[c; a]", ["C", "A"]])
def test_a_set_as_people_type_it(text):
    assert verdicts(Ticks("x", "", "AC", LETTERS), x=text) == ["right"]


@pytest.mark.parametrize(
    ("options", "text", "names"),
    [
        (LETTERS, "none", ()),
        (LETTERS, "∅", ()),
        (tuple("ENO"), "<none>", ()),
        (tuple("ENO"), '"None",', ()),
        (LETTERS, "NO", ("N", "O")),
        (LETTERS, "A->B → C", ("A", "B", "C")),
        (LETTERS, "B(7), A: 9, C12, (D, 3)", ("B", "A", "C", "D")),
        (("1", "2", "3", "4"), "3142", ("3", "1", "4", "2")),
        (("1", "11", "13"), "11 1", ("11", "1")),
        (("-1", "1"), "-1, 1", ("-1", "1")),
        (("Timisoara", "Rimnicu Vilcea"), "Timișoara-rimnicu", ("Timisoara", "Rimnicu Vilcea")),
    ],
)
def test_sequences(options, text, names):
    assert Order("x", "", (), options).parse(text) == names


@pytest.mark.parametrize(
    ("field", "options", "text"),
    [
        *((Ticks, "ABCDEFGHIJKL", text) for text in ("A, E-H", "E–H", "E..H", "leaf C", "A->B")),
        *((Ticks, "123456789", text) for text in ("1-3", "> 6", ">= 7", "< 4", "7+", "1, 3, … 9")),
        *((Order, "SABG", text) for text in ("S-A, S-B", "SA(3) SB(4)", "[S,A], [S,B]", "G <- A")),
        *((Ticks, "ABC", text) for text in ("...", ",", "A\u0336 B", "\u200b")),
    ],
)
def test_a_list_that_says_more_than_its_names_is_not_marked(field, options, text):
    assert verdicts(field("x", "", (), tuple(options)), x=text) == ["unreadable"]


@pytest.mark.parametrize("text", ["A-C-D", "A, C-D", "<A, C, D>", "-> A + C + D", "AC, D", "acd"])
def test_a_set_may_be_joined_by_signs(text):
    assert verdicts(Ticks("x", "", "ACD", LETTERS), x=text) == ["right"]


def test_a_rate_is_rounded_alike_as_a_percentage():
    rate = Number("x", "", 0.725, also=(72.5,), tolerance=0.006)
    found = [verdicts(rate, x=text)[0] for text in ("0.73", "73%", "72.5", "75%")]
    assert found == ["right", "right", "right", "wrong"]


@pytest.mark.parametrize("key", ["1/800", "-1/810", "1/30", "7/300000001", "1/7000000000000"])
@pytest.mark.parametrize("tolerance", [-1, 0])
def test_the_tolerance_suits_the_size_of_the_key(key, tolerance):
    cell, value = Number("x", "", key, tolerance=tolerance), float(Fraction(key))
    texts = [f"{value:.2g}", cell.show(cell.key), "0", f"{value * 1.2:g}"]
    assert [verdicts(cell, x=text)[0] for text in texts] == ["right", "right", "wrong", "wrong"]


def test_a_stored_tolerance_of_a_hundredth_does_not_pass_zero():
    assert verdicts(Number("x", "", 0.0012, tolerance=0.01), x="0") == ["wrong"]
    assert verdicts(Number("x", "", 1, tolerance=2), x="0") == ["right"]


def test_a_carried_number_is_rounded_by_its_own_size():
    parts = Number("n", "", 2), Number("p", "", 0.5, follow=Formula("1 / {n}"))
    assert verdicts(*parts, n=700, p=0)[1] == "wrong"
    assert verdicts(*parts, n=700, p=0.0014)[1] == "follow-through"


@pytest.mark.parametrize(("a", "b"), [("50", "0.6"), ("50%", "60"), ("45", "0.6")])
def test_a_percentage_is_carried_as_the_rate_that_it_stands_for(a, b):
    move = Choice("move", "", "b", tuple("abc"), follow=Best({n: f"{{{n}}}" for n in "abc"}, True))
    rates = [Number("a", "", 0.5, also=(50,)), Number("b", "", 0.6, also=(60,))]
    parts = *rates, Number("c", "", 0, is_rate=True), move
    assert verdicts(*parts, a=a, b=b, move="a")[-1] == "wrong"
    assert verdicts(*parts, a=a, b=b, c="10", move="c")[-1] == "wrong"
    assert verdicts(*parts, a="70", b=b, move="a")[-1] == "follow-through"


def test_the_longest_answer():
    field = Order("x", "", "A", LETTERS)
    assert verdicts(field, x="A".ljust(MAX_ANSWER)) == ["right"]
    assert verdicts(field, x="A".ljust(MAX_ANSWER + 1)) == ["unreadable"]


def test_a_choice_takes_one_option_or_its_wording():
    choice = Choice("x", "", "a", ("a", "b"), texts={"a": "An alpha-cut", "b": "A beta-cut"})
    assert [choice.parse(text) for text in ("(B)", "b)", "a beta-cut.")] == ["b"] * 3
    assert Choice("x", "", "true", ("true", "false")).parse("No") == "false"
    with pytest.raises(Unreadable, match="exactly one"):
        choice.parse("a, b")


def test_an_unreadable_answer_has_an_explanation_and_no_score():
    (found,) = marked(Ticks("x", "", "AC", LETTERS), x="A, Q").unreadable
    assert found.score is None
    assert "is not one of A, B" in found.feedback


@pytest.mark.parametrize(("text", "score"), [("A", 0.5), ("ABC", 0.75), ("all", 0), ("none", 0)])
def test_ticks_earn_partial_credit_but_not_for_ticking_everything(text, score):
    assert marked(Ticks("x", "", "AC", LETTERS), x=text).score == score


def test_an_order_earns_what_is_in_sequence():
    assert marked(Order("x", "", "ABCD", LETTERS), x="ACBD").score == 0.75


def test_follow_through():
    parts = (
        Number("car", "", 33),
        Number("trip", "", 11, follow=Formula("{car} / 3")),
        Choice("best", "", "car", ("car", "bike"), follow=Best({"car": "{car}", "bike": "45"})),
    )
    assert verdicts(*parts, car=50, trip="16.67", best="bike")[1:] == ["follow-through"] * 2
    assert verdicts(*parts, car=50, trip=11, best="car") == ["wrong", "right", "right"]
    assert verdicts(*parts, car=33, trip="16.67", best="bike") == ["right", "wrong", "wrong"]
    assert verdicts(*parts, trip="16.67")[1] == "wrong"


@pytest.mark.parametrize(
    ("before", "after", "theirs", "carried"),
    [("ABC", "BCD", "AC", "CD"), ("ABC", "DBC", "ABNC", "DBNC"), ("ABC", "BDC", "ABCN", "BDCN")],
)
def test_a_list_carries_its_slip(before, after, theirs, carried):
    parts = Order("x", "", before, LETTERS), Order("y", "", after, LETTERS, follow=Carry("x"))
    assert verdicts(*parts, x=theirs, y=carried)[1] == "follow-through"
    assert verdicts(*parts, x=theirs, y=theirs)[1] != "follow-through"


def test_a_formula_is_never_run_as_code():
    with pytest.raises(BankError):
        Formula("__import__('os').getcwd()").apply({}, {}, "")


def test_a_misconception_must_explain_the_whole_table():
    cells = (Number("x", "", 1, mistakes={"m": 2}), Number("y", "", 5, mistakes={"m": 6}))
    table = Table("t", "", ("x", "y"), (cells,))
    assert marked(table, t="2 | 6").mistakes == ["m"]
    assert marked(table, t="2 | 9").mistakes == []
    assert verdicts(table, t="1 | 5 | 7") == ["unreadable"] * 2


def test_a_faulty_variant_that_is_right_is_no_distractor():
    field = Number("x", "", 10, also=(11,), mistakes={"lucky": 11, "far": 99, "again": 99})
    assert field.distractors()[0] == "99"
    assert len({*field.distractors(), "10", "11"}) == 5


def test_an_unknown_part_is_an_error():
    with pytest.raises(BankError, match="Did you mean 'value'"):
        marked(Number("value", "", 1), valeu="1")


def test_lists_written_without_thought_earn_nothing():
    parts = Order("x", "", "DA", LETTERS), Order("y", "", "A", LETTERS, follow=Carry("x"))
    assert marked(*parts, x="none", y="none").score == 0
    assert marked(*parts, x="ABCDNO", y="ABCDNO").score == 0
