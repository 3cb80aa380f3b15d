import pytest

from problem_bank.errors import BankError
from problem_bank.generate import generate, named
from problem_bank.kind import Kind
from problem_bank.parts import Number
from problem_bank.pools import exam_problem, gist, is_practice
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from problem_bank.site.choosing import practice_sets


class Doubling(Kind):
    name = title = topic = "doubling"
    measures, levels = {}, {"medium": ""}

    def __init__(self, size, famous):
        self.size, self.famous = size, famous

    def draw(self, rng, want):
        return rng.integer(1, self.size)

    def measure(self, spec):
        return {}

    def pose(self, spec):
        return Problem((f"Double {spec}.",), (Number("twice", "Result", 2 * spec),), ("Add.",))

    def named(self):
        return {f"famous-{number}": number for number in range(1, self.famous + 1)}


@pytest.mark.parametrize("kind", list(Bank()), ids=lambda kind: kind.name)
def test_every_level_has_problems_in_both_pools(kind):
    for level in kind.levels:
        assert not is_practice(exam_problem(kind, "seed", level))
        assert any(is_practice(generate(kind, seed, level)) for seed in range(40))
    assert all(is_practice(named(kind, name)) for name in kind.named())


def test_an_exam_never_draws_a_named_problem_by_chance():
    kind = Doubling(20, famous=10)
    assert all(int(exam_problem(kind, str(seed)).parts[0].key) > 20 for seed in range(50))


def test_nor_the_syllabus_story_with_other_rows():
    kind = Bank()["formulation"]
    famous = named(kind, "glass-boxes").statement
    assert any(generate(kind, seed).statement == famous for seed in range(40))
    assert all(exam_problem(kind, str(seed)).statement != famous for seed in range(40))


def test_problems_repeat_only_when_the_pool_runs_out():
    kind, used = Doubling(1000, famous=0), set()
    for _ in range(5):
        used.add(gist(exam_problem(kind, "one seed", used=used)))
    assert len(used) == 5
    small = Doubling(8, famous=0)
    everything = {gist(generate(small, seed)) for seed in range(100)}
    assert not is_practice(exam_problem(small, "seed", used=everything))


def test_an_empty_pool_is_an_error():
    with pytest.raises(BankError, match="all are for practice"):
        exam_problem(Doubling(3, famous=3), "seed")


@pytest.mark.parametrize("wording", ["One", "Two", "Three", "Four", "Five", "Six"])
def test_a_kind_with_one_problem_is_for_exams_whatever_its_wording(wording):
    class Fixed(Doubling):
        def pose(self, spec):
            return Problem((wording,), (Number("n", "How many?", 2),), ("Two.",))

        def named(self):
            return {}

    assert exam_problem(Fixed(3, famous=3), "seed").statement == (wording,)
    assert not list(practice_sets(Fixed(3, famous=3), 5))
