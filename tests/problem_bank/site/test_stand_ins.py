from problem_bank.concepts.true_false import TOPICS
from problem_bank.generate import variants
from problem_bank.site import practice_sets
from tests.problem_bank.site.browsing import BANK


def on_the_site(kind):
    sets = {level: problems for _, level, problems in practice_sets(kind, 20)}
    assert all(len(sets[level]) >= 6 for level in kind.levels)
    return [problem for level in kind.levels for problem in sets[level]]


def test_the_site_shows_no_claim_that_an_exam_can_ask():
    asked = {text for claims in TOPICS.values() for claim in claims for text in claim[:3]}
    problems = on_the_site(BANK["true-or-false"])
    shown = {text for p in problems for cell in p.fields for text in (cell.prompt, *cell.mistakes)}
    assert len(shown) > 50 and shown.isdisjoint(asked)


def test_the_site_tells_no_story_that_an_exam_can_tell():
    kind = BANK["formulation"]
    told = {p.statement for level in kind.levels for p in variants(kind, 0, 100, level)}
    assert told.isdisjoint(problem.statement for problem in on_the_site(kind))
