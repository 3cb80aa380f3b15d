import ast
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.portable.repair.candidates import general_edits
from autograder.portable.repair.edits import changed, changes
from autograder.portable.repair.evidence import Evidence
from autograder.portable.repair.listing import Listing
from tests.autograder.portable.repair.local_trials import FILE, LocalTrials
from tests.autograder.portable.repair.programs import EXAMPLES


@cache
def edits_of(text, cases=None):
    trials = LocalTrials(text, cases or EXAMPLES[text])
    runs = trials.observe({FILE: text}, dict.fromkeys(range(len(trials.cases)), 5000))
    evidence = Evidence([(outcome._replace(verdict="wrong"), seen) for outcome, seen in runs])
    listing = Listing(FILE, text)
    return listing, list(general_edits([listing], evidence))


@given(st.sampled_from(list(EXAMPLES)), st.integers(0, 10**6))
def test_an_edits_patches_make_the_same_text_as_the_edit(text, number):
    listing, edits = edits_of(text)
    edit = edits[number % len(edits)]
    lines = text.splitlines(keepends=True)
    for _, first, last, new in reversed(listing.patches(edit.splices)):
        lines[first - 1 : last] = [new]
    assert "".join(lines) == edit.apply({FILE: text})[FILE] != text


def test_edits_are_general_nearly_all_parse_and_none_writes_a_power():
    for text in EXAMPLES:
        edits = edits_of(text)[1]
        assert not any(edit.borrowed for edit in edits)
        edited = [edit.apply({FILE: text})[FILE] for edit in edits]
        assert not any("**" in each.replace("** 0.5", "") for each in edited)
        assert sum(map(parses, edited[::3])) > 0.97 * len(edited[::3])


def parses(text):
    try:
        return bool(ast.parse(text))
    except SyntaxError:
        return False


@given(st.text("ab\n"), st.text("ab\n"))
def test_the_changes_between_two_texts_turn_one_into_the_other(old, new):
    assert changed({FILE: old}, changes({FILE: old}, {FILE: new})) == {FILE: new}


def test_no_edit_drains_an_endless_iterator_or_changes_a_module():
    text = (
        "import itertools, math\n"
        "def f(numbers):\n"
        "    ticket, best = itertools.count(), list(numbers)\n"
        "    best = math.inf\n"
        "    for n in itertools.count():\n"
        "        if n >= len(numbers):\n"
        "            return best, next(ticket)\n"
    )
    edits = edits_of(text, cases=(((),), ((1, 2),)))[1]
    edited = [edit.apply({FILE: text})[FILE] for edit in edits]
    harmful = r"(list|sorted|tuple|len)\((ticket|itertools.count\(\))\)|math.inf [-+]?= "
    assert len(edited) > 100
    assert not [each for each in edited if re.search(harmful, each)]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("path.append(x)", "path + [x]"),
        ("[list(path)] * a", "[list(path) for _ in range(a)]"),
        ("min(costs)", "min(costs, key=costs.get)"),
        ("path.pop(0)", "heapq.heappop(path)"),
        ("x != y", "a != b"),
    ],
)
def test_a_common_slip_has_its_edit(wrong, right):
    text = "import heapq\ndef f(x, a, y, b):\n    path, costs = [1], {1: 2}\n    return {}\n"
    text = text.replace("return {}", f"return {wrong}")
    edits = edits_of(text, cases=((1, 2, 3, 4),))[1]
    assert text.replace(f"return {wrong}", f"return {right}") in {
        e.apply({FILE: text})[FILE] for e in edits
    }
