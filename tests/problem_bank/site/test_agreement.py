"""The browser's verdicts against those of `problem_bank.marking`."""

import json
import random
from decimal import ROUND_HALF_UP, Decimal

import pytest

from problem_bank.errors import Unreadable
from problem_bank.marking import mark
from problem_bank.parts import Number
from problem_bank.problem import Problem
from problem_bank.site.keys import field_keys
from tests.problem_bank.site.browsing import BANK, believing, sets_of

pytestmark = pytest.mark.xdist_group("site")

MARK_ALL = """async ([name, level, number, sheets]) => {
  const {file} = CATALOGUE.kinds.find(k => k.name === name).sets.find(s => s.level === level);
  const {fields} = (await load(file))[number];
  return JSON.stringify(JSON.parse(sheets).map(answers =>
    verdicts(fields, answers).map(({verdict, mistakes}) => [verdict, mistakes[0] ?? null])));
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
                yield shown, [[m.verdict.replace("partial", "wrong"), m.mistake] for m in marks]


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


def careless(problem):
    rng = random.Random(problem.fingerprint())
    pools = {c.id: [None, c.key, c.key, *c.distractors(4)] for c in problem.fields}
    for _ in range(6):
        yield {name: rng.choice(pool) for name, pool in pools.items()}


@pytest.mark.parametrize("name", BANK.names())
def test_keys_and_misconceptions_get_the_same_verdict_and_name(tab, name):
    pairs = list(both_verdicts(tab, name, foreseen))
    for shown, wanted in pairs:
        assert shown == wanted
    assert any(mistake for shown, _ in pairs for _, mistake in shown)


@pytest.mark.parametrize("name", BANK.names())
def test_any_answers_differ_only_in_unforeseen_follow_through(tab, name):
    for shown, wanted in both_verdicts(tab, name, careless):
        differing = {(a, b) for (a, _), (b, _) in zip(shown, wanted, strict=True) if a != b}
        assert differing <= {("wrong", "follow-through")}
        assert differing or shown == wanted


TYPED = [
    *["37 1/3", "112/3", "37⅓", "37.33", "37,33", " 37.34 ", "37.35", "37.32", "37.3", "+37.33"],
    *["2.5", "2.51", "2.49", "2.511", "2.489", "5/2", "2 + 1/2", "2.5%", "25e-1", ".5", "2.5."],
    *["1250", "1,250", "1.250", "1 250", "1,250,000", "1250.0", "1250.001", "−3", "- 3", "-3"],
    *["inf", "-inf", "−∞", "Infinity", "0", "-0", "１２５０"],
    *["1/0", "two", "1,2,3", "--3", "0x10", "NaN", "-", "."],
]


@pytest.mark.parametrize("key", ["112/3", "5/2", "5/4", 1250, 1250000, -3, 0, "inf", "-inf"])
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
