"""The default shrinking stays within a strategy, and gets small."""

import pytest
from hypothesis import strategies as st

from autograder.portable.marking import SHRINK_CANDIDATES, SHRINK_ROUNDS
from autograder.suite.sampling import MOST_REPLAYS, sample_with_recipes, simpler_examples


@st.composite
def graphs(draw):
    count = draw(st.integers(2, 9))
    return [draw(st.lists(st.integers(0, count - 1), max_size=3)) for _ in range(count)]


def leaves(tree):
    return [tree] if isinstance(tree, int) else [leaf for part in tree for leaf in leaves(part)]


SORTED = st.lists(st.integers(5, 999), min_size=2, unique=True).map(sorted)
TREES = st.recursive(st.integers(0, 99), lambda trees: st.lists(trees, min_size=1, max_size=3))


@pytest.mark.parametrize(
    ("strategy", "valid"),
    [
        (SORTED, lambda xs: len(xs) > 1 and xs == sorted(set(xs)) and xs[0] >= 5),
        (graphs(), lambda g: len(g) > 1 and all(n < len(g) for out in g for n in out)),
        (st.integers(0, 999).filter(lambda n: n % 7 == 3), lambda n: n % 7 == 3),
        (st.permutations(range(6)), lambda order: sorted(order) == list(range(6))),
        (st.floats(0.5, 9), lambda x: 0.5 <= x <= 9),
        (st.text("xy", min_size=3), lambda text: len(text) > 2 and set(text) <= set("xy")),
    ],
)
def test_a_simpler_example_is_one_that_the_strategy_allows(strategy, valid):
    drawn = sample_with_recipes(strategy, 10, "seed")
    rounds = [[x for x, _ in simpler_examples(strategy, recipe)] for _, recipe in drawn]
    assert 0 < max(map(len, rounds)) <= MOST_REPLAYS
    assert all(valid(example) for examples in rounds for example in examples)


@pytest.mark.parametrize(
    ("strategy", "fails", "longest"),
    [
        (SORTED, lambda xs: len(xs) > 2, len("[5, 6, 7]")),
        (graphs(), lambda g: any(n in out for n, out in enumerate(g)), len("[[], [], [2]]")),
        (TREES, lambda tree: max(leaves(tree)) > 50, len("[51]")),
        (st.text("abc"), lambda text: "ab" in text, len("'ab'")),
    ],
)
def test_failures_end_up_small_within_the_graders_budget(strategy, fails, longest):
    failing = [drawn for drawn in sample_with_recipes(strategy, 40, "seed") if fails(drawn[0])]
    sizes = []
    for example, recipe in failing[:5]:
        for _ in range(SHRINK_ROUNDS):
            tried = list(simpler_examples(strategy, recipe))[:SHRINK_CANDIDATES]
            if not (alike := [drawn for drawn in tried if fails(drawn[0])]):
                break
            example, recipe = min(alike, key=lambda drawn: len(repr(drawn[0])))
        sizes.append(len(repr(example)))
    assert sorted(sizes)[len(sizes) // 2] <= longest
