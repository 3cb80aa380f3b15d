"""The blind guesser finds each sort of leak, and the kinds that once leaked no longer do."""

from collections import Counter
from typing import ClassVar

import pytest

from problem_bank.exports.lists import listed_answers
from problem_bank.generate import generate
from problem_bank.kind import Kind, Measure
from problem_bank.leaks import blind_scores
from problem_bank.parts import Choice, Number, Table
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from problem_bank.rng import Rng

LETTERS = tuple("ABCDEFG")


class Asking(Kind):
    """A kind whose problems have the parts that `make_parts` draws."""

    name = title = topic = "asking"
    measures: ClassVar = {"size": Measure("a size", 0, 3)}
    levels: ClassVar = {"medium": "size=0..3"}

    def __init__(self, make_parts):
        self.make_parts = make_parts

    def draw(self, rng, want):
        return rng.integer(0, 10**9)

    def measure(self, spec):
        return {"size": spec % 100 // 90}  # 1 is rare, and 2 and 3 are out of reach

    def pose(self, spec):
        return Problem((f"Problem {spec}",), self.make_parts(Rng(spec)), ("Because.",))


def table(keys):
    rows = tuple((Choice(f"row{i}", "", key, LETTERS),) for i, key in enumerate(keys))
    return Table("trace", "Trace it.", ("State",), rows)


def fair(rng):
    return table(rng.sample(LETTERS, 3)), Number("cost", "Cost?", rng.integer(1, 9))


def constant(rng):
    return *fair(rng), Number("six", "How many?", 6)


def ends_with_the_goal(rng):
    return (table([*rng.sample(LETTERS, rng.integer(2, 7)), "G"]),)


def counts_the_rows(rng):
    rows = rng.integer(1, 7)
    return table(rng.sample(LETTERS, rows)), Number("length", "How long?", rows + 1)


def longest_is_right(rng):
    key = rng.choice(LETTERS)
    texts = {name: name * (2 + (name == key)) for name in LETTERS}
    return (Choice("which", "Which?", key, LETTERS, texts=texts),)


@pytest.mark.parametrize(
    ("make_parts", "said"),
    [
        (constant, "In six, “always 6” earns 100%"),
        (ends_with_the_goal, "In the last box of trace, “always G” earns 100%"),
        (counts_the_rows, "In length, “the number of rows +1” earns 100%"),
        (longest_is_right, "by length"),
    ],
)
def test_a_leak_is_found(make_parts, said):
    assert said in " ".join(blind_scores(Asking(make_parts), "medium", 80)["on paper"].leaks())


def test_a_fair_kind_passes():
    assert not any(score.leaks() for score in blind_scores(Asking(fair), "medium", 80).values())


@pytest.mark.parametrize("name", ["puzzle-heuristics", "bfs-trace", "mcts-iteration"])
def test_a_bundled_kind_gives_nothing_away(name):
    for score in blind_scores(Bank()[name], "easy", 80).values():
        assert score.leaks() == []


def test_the_cuts_of_assign_leaves_cannot_be_guessed_in_lists():
    assert blind_scores(Bank()["assign-leaves"], "medium", 120)["in lists"].score < 0.34


def test_balancing_makes_a_rare_value_common_and_passes_over_one_out_of_reach():
    kind = Asking(fair)
    kind.balanced = ("size",)
    sizes = Counter(generate(kind, seed, "size=0..1").measures["size"] for seed in range(100))
    assert min(sizes[0], sizes[1]) > 35
    assert {generate(kind, seed).measures["size"] for seed in range(20)} == {0, 1}


@pytest.mark.parametrize("name", ["greedy-trace", "iterative-deepening-trace"])
def test_the_rows_of_a_table_do_not_show_the_length_of_the_path(name):
    problems = [generate(Bank()[name], seed, "easy") for seed in range(12)]
    assert len({len(problem.parts[0].rows) for problem in problems}) == 1
    assert len({len(problem.answers()["path"]) for problem in problems}) > 1


@pytest.mark.parametrize(("key", "arrange"), [(1, list), (40, sorted)], ids=["place", "size"])
def test_a_number_can_be_anywhere_in_its_list(key, arrange):
    cell = Number("n", "How many?", key, mistakes={"doubled": 2 * key})
    lists = (arrange(map(int, listed_answers(cell, Rng(seed)))) for seed in range(400))
    places = Counter(numbers.index(key) for numbers in lists)
    assert sorted(places) == list(range(8))
    assert max(places.values()) < 75
