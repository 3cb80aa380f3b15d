import pytest

from autograder.portable.repair.edits import Splice, spliced
from autograder.portable.repair.schema import variant_programs
from autograder.portable.repair.trials import UNEDITED
from tests.autograder.portable.repair.local_trials import FILE, LocalTrials
from tests.autograder.portable.repair.programs import EXAMPLES
from tests.autograder.portable.repair.test_candidates import edits_of, parses

NESTED = """\
from math import inf, log
LIMIT = 3
def f(n):
    seen = [n]
    def walk(k):
        seen = []
        seen.append(k)
    walk(LIMIT)
    return sorted(seen, reverse=True)
"""


def variant(text, old, new):
    start = text.index(old)
    return FILE, (Splice(start, start + len(old), new),)


def assert_alike(trials, text, variants):
    """Each variant fares in the schema as it does when it is compiled by itself."""
    limits = dict.fromkeys(range(len(trials.cases))[-2:], 300)
    together = trials.run({FILE: text}, variants, limits)
    for (_, splices), outcomes in zip(variants, together, strict=True):
        if parses(edited := spliced(text, splices)) and outcomes:
            (alone,) = trials.run({FILE: edited}, [UNEDITED], limits)
            assert [each[:2] for each in outcomes] == [each[:2] for each in alone], edited
    return together


@pytest.mark.parametrize("text", EXAMPLES, ids=["route", "subsets", "spread"])
def test_a_variant_behaves_as_the_edited_text_does(text):
    variants = [edit.variant for edit in edits_of(text)[1][::7]]
    together = assert_alike(LocalTrials(text, EXAMPLES[text]), text, variants)
    assert sum(map(bool, together)) > 0.95 * len(variants)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    walk(LIMIT)", "    LIMIT = 4"),  # it would hide the global from the other variants
        ("        seen = []\n", ""),  # `seen` is then the outer one
        ("    walk(LIMIT)", "    yield n"),
        ("    walk(LIMIT)", "    continue"),
        ("reverse=True", "reverse=True, reverse=True"),  # only the compiler refuses this
        ("walk(LIMIT)", "walk(LIMIT"),
    ],
)
def test_no_variant_disturbs_the_others(old, new):
    variants = [variant(NESTED, old, new), UNEDITED, variant(NESTED, "[n]", "[n, 1]")]
    together = assert_alike(LocalTrials(NESTED, [(5,)]), NESTED, variants)
    assert [outcomes[0].verdict for outcomes in together[1:]] == ["passed", "wrong"]


def test_a_built_in_is_back_once_the_variable_that_hid_it_is_gone():
    text = "def f(n):\n    min = 0\n    return min(n, 3)\n"
    trials = LocalTrials(text.replace("    min = 0\n", ""), [(5,)])
    variants = [variant(text, "    min = 0\n", ""), variant(text, "min = 0", "low = 0")]
    assert [each[0].verdict for each in assert_alike(trials, text, variants)] == ["passed"] * 2


@pytest.mark.parametrize(
    ("text", "keeps_state"),
    [
        ("import heapq\nclass A:\n    x: int\ndef f(n=0):\n    return n\n", False),
        ("def f(seen=[]):\n    return n\n", True),
        ("seen = []\ndef f():\n    return n\n", True),
        ("class A:\n    seen = []\ndef f():\n    return n\n", True),
        ("def f():\n    global n\n    return n\n", True),
    ],
)
def test_only_a_program_that_keeps_state_is_loaded_again(text, keeps_state):
    first, second = variant_programs({FILE: text}, [UNEDITED, variant(text, "return n", "pass")])
    assert (first is not second) == keeps_state
