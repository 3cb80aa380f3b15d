"""The browser's verdicts against those of `problem_bank.marking`."""

import json
import random
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problem_bank.errors import Unreadable
from problem_bank.generate import typed
from problem_bank.marking import follow_through, mark
from problem_bank.parts import Number
from problem_bank.problem import Problem
from problem_bank.site.keys import field_keys
from tests.problem_bank.site.browsing import BANK, believing, sets_of

pytestmark = pytest.mark.xdist_group("site")

MARK_ALL = """async ([name, level, number, sheets]) => {
  const {file} = CATALOGUE.kinds.find(k => k.name === name).sets.find(s => s.level === level);
  const {fields} = (await load(file))[number];
  return JSON.stringify(JSON.parse(sheets).map(answers =>
    verdicts(fields, answers).map(mark => [mark.verdict, mark.share, mark.mistakes[0] ?? null])));
}"""


@pytest.fixture(scope="module")
def tab(browser, site):
    page = browser.new_page()
    page.goto(site)
    yield page
    page.close()


def both_verdicts(tab, name, sheets_for):
    """Each sheet's verdicts, as the site gives them and as Python does."""
    for _, level, problems in sets_of(name):
        for number, problem in enumerate(problems):
            sheets = list(sheets_for(problem))
            sent = [[as_entered(c, sheet.get(c.id)) for c in problem.fields] for sheet in sheets]
            got = json.loads(tab.evaluate(MARK_ALL, [name, level, number, json.dumps(sent)]))
            for sheet, shown in zip(sheets, got, strict=True):
                marks = mark(problem, sheet).fields
                yield shown, [[m.verdict, share(m), m.mistake] for m in marks]


def share(found):
    return pytest.approx((found.score or 0) / found.max_score)


def as_entered(cell, answer):
    return [answer] if answer is not None and cell.type == "choice" else answer


def foreseen(problem):
    keys = believing(problem, "")
    yield from ({}, keys)
    for cell in problem.fields:
        yield from ({cell.id: answer} for answer in cell.also[:3])
    for slug in problem.misconceptions:
        sheet = believing(problem, slug)
        yield sheet
        yield {c.id: rounded(c, sheet[c.id]) for c in problem.fields}


def rounded(cell, answer):
    if cell.type != "number" or "/" not in answer:
        return answer
    above, below = map(Decimal, answer.split("/"))
    return str((above / below).quantize(Decimal("0.01"), ROUND_HALF_UP))


def slip(cell, rng):
    if cell.type == "number":
        return rng.choice([str(rng.randint(0, 30)), "inf", "-inf", "7/3", "5/2"])
    if cell.type == "choice":
        return rng.choice(cell.options)
    answer = [name for name in cell.key if rng.random() < 0.8]
    for _ in range(rng.randint(0, 2)):
        answer.insert(rng.randint(0, len(answer)), rng.choice(cell.options))
    return cell.canonical(answer)


def careless(problem, sheets=12):
    """Students who slip, leave gaps, and carry on from their own answers."""
    rng, keys = random.Random(problem.fingerprint()), believing(problem, "")
    for _ in range(sheets):
        sheet = {}
        for cell in problem.fields:
            carried = follow_through(cell, keys | sheet, keys)
            answers = [None, cell.key, slip(cell, rng), *cell.distractors(1), *carried[:1] * 4]
            if (answer := rng.choice(answers)) is not None:
                sheet[cell.id] = answer
        yield sheet


@pytest.mark.parametrize("name", BANK.names())
def test_keys_and_misconceptions_get_the_same_verdict_and_name(tab, name):
    pairs = list(both_verdicts(tab, name, foreseen))
    for shown, wanted in pairs:
        assert shown == wanted
    assert any(mistake for shown, _ in pairs for *_, mistake in shown)


@pytest.mark.parametrize("name", BANK.names())
def test_slips_get_the_same_partial_credit_and_follow_through(tab, name):
    for shown, wanted in both_verdicts(tab, name, careless):
        assert shown == wanted


TYPED = [
    *["37 1/3", "112/3", "37⅓", "37.33", "37,33", " 37.34 ", "37.35", "37.32", "37.3", "+37.33"],
    *["2.5", "2.51", "2.49", "2.511", "2.489", "5/2", "2.5%", "25e-1", ".5", "2.5."],
    *["1250", "1,250", "1.250", "1 250", "1,250,000", "1250.0", "1250.001", "−3", "- 3", "-3"],
    *["0.0012", "0.0013", "0.00135", "0.00136", "0.001", "0.033", "0.03", "3.3e-12"],
    *["inf", "-inf", "−∞", "Infinity", "0", "-0", "１２５０"],
    *["2⁶", "-3,000", "-1 + 1/2", "1/0", "two", "1,2,3", "--3", "0x10", "NaN", "-", "."],
]


SMALL = ["1/30", "1/800", "1/300000000000"]


@pytest.mark.parametrize(
    "key", ["112/3", "5/2", "5/4", 1250, 1250000, -3, 0, "inf", "-inf", *SMALL]
)
def test_numbers_are_read_and_matched_alike(tab, key):
    cell = Number("n", "How many?", key)
    fields = json.dumps(field_keys(Problem((), (cell,), ())))
    script = f"texts => texts.map(text => verdicts({fields}, [text])[0].verdict)"

    def verdict(text):
        try:
            return "right" if cell.is_right(cell.parse(text)) else "wrong"
        except Unreadable:
            return "unreadable"

    shown = dict(zip(TYPED, tab.evaluate(script, TYPED), strict=True))
    assert shown == {text: verdict(text) for text in TYPED}
    assert "right" in shown.values()


def test_a_percentage_does_not_make_a_wrong_move_follow(tab):
    problem = typed(BANK["flat-playouts"], "5-0-5, 6-0-4, 0-0-10")
    move = problem.fields[-1]
    script = f"sheet => verdicts({json.dumps(field_keys(problem))}, sheet).map(m => m.verdict)"
    shown = tab.evaluate(script, ["50", "0.6", "0", [move.options[0]]])
    assert shown == ["right", "right", "right", "wrong"]
    shown = tab.evaluate(script, ["50%", "60", "10", [move.options[2]]])
    assert shown == ["right", "right", "wrong", "wrong"]


NUMERALS = st.lists(st.sampled_from([*"01253.,/%-+ e'_−∞½²", "000", "250", "inf"]), max_size=6)


@given(st.lists(NUMERALS.map("".join), min_size=20, max_size=20))
@settings(max_examples=20)
def test_any_text_is_marked_alike_or_else_left_unread(tab, texts):
    for key, also in [("1/4", (25,)), (3, ()), (1250, ())]:
        problem = Problem((), (Number("n", "How many?", key, also=also),), ())
        fields = json.dumps(field_keys(problem))
        script = f"texts => texts.map(text => verdicts({fields}, [text])[0].verdict)"
        for text, shown in zip(texts, tab.evaluate(script, texts), strict=True):
            assert shown in ("unreadable", mark(problem, {"n": text}).fields[0].verdict), text
