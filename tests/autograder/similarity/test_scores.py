"""What hides a copy and what does not, on this project's solutions in many styles."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.similarity.features import Profiler
from autograder.similarity.scores import LEAD, NEIGHBOURS, rank_pairs
from autograder.similarity.statements import split_source
from benchmarks.bench_copies import students, styles
from benchmarks.disguises import PLAIN, disguised

STYLES = styles("search")
CLASS = dict(zip("abcdefg", students(list(STYLES.values()), random.Random(0)), strict=False))


def ranked(works, given=(), earlier=()):
    profiler = Profiler(given)
    return rank_pairs(
        {name: profiler.profile({"a.py": text}) for name, text in works.items()}, earlier
    )


def leads(works, **options):
    return [pair[:2] for pair in ranked(works, **options) if pair.score >= LEAD]


def structure(text):
    return Profiler([]).profile({"a.py": text}).structure


def test_one_copied_answer_among_many_comes_first():
    answer = max(
        (text for texts in STYLES.values() for text in texts if text in CLASS["a"]), key=len
    )
    copy = disguised(answer, "reordered", random.Random(1), set(STYLES))
    assert ranked(CLASS | {"b": CLASS["b"] + copy})[0][:2] == ("a", "b")


@pytest.mark.parametrize("disguise", PLAIN)
def test_a_disguised_copy_is_the_only_lead(disguise):
    copy = disguised(CLASS["b"], disguise, random.Random(1), set(STYLES))
    assert leads(CLASS | {"z": copy}) == [("b", "z")]


@pytest.mark.parametrize(
    "junk", ["x = (1,\n", "print 'python 2'\n", "def broken(:\n", "s = 'open\n"]
)
def test_a_syntax_error_hides_nothing(junk):
    assert leads(CLASS | {"z": junk + CLASS["b"]}) == [("b", "z")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("if a: b = c; return b", "if a:\n\tb = c\n\treturn (b)"),
        ("def f(a: dict[str, int] = {}, b=1) -> int:\n  c: int = a", "def g(x, y):\n  z = x"),
        ("a += f(b,\n   c,)  # why", "a = a + \\\n f(b, c)"),
        ("heapq.heappush(a, 'x#')", 'from heapq import *\nheappush(b, f"""y\n""")'),
        ("list = a.parent\nprint(list)", "b = a.up"),
    ],
)
def test_layout_and_names_leave_no_trace(one, other):
    assert structure(one) == structure(other) != set()


def test_given_code_counts_for_nothing_even_if_only_two_paste_it():
    works = CLASS | {"y": CLASS["a"], "z": CLASS["a"]}
    assert len(leads(works)) == 3
    assert leads(works, given=[CLASS["a"]]) == []


def test_what_everyone_writes_counts_for_nothing():
    usual = CLASS["a"]
    works = {name: usual + text[:400] for name, text in CLASS.items() if name != "a"}
    assert leads(works) == []


def test_the_same_rare_failure_raises_a_score_but_makes_no_lead_of_empty_programs():
    def score(text, failure):
        works = CLASS | {"y": text, "z": text}
        profiles = {name: Profiler([]).profile({"": text}) for name, text in works.items()}
        for name in "yz" if failure else "":
            profiles[name].failures.update(range(9))
        return next((pair.score for pair in rank_pairs(profiles) if pair[:2] == ("y", "z")), 0)

    short = "def f(a):\n    return a[3] ** 2 - a[1]"
    assert score(short, failure=True) > score(short, failure=False)
    assert score("def f(a):\n    pass", failure=True) < LEAD


def test_earlier_work_is_named_second_and_never_paired_with_its_like():
    works = CLASS | {"2026/x": CLASS["a"], "2026/y": CLASS["a"]}
    assert leads(works, earlier={"2026/x", "2026/y"}) == [("a", "2026/x"), ("a", "2026/y")]


def test_everyone_in_a_large_ring_is_in_a_lead():
    ring = {f"r{number}": CLASS["a"] for number in range(2 * NEIGHBOURS)}
    others = {f"s{number}": f"x = {number}" for number in range(200)}
    assert {name for pair in leads(ring | others) for name in pair} == set(ring)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\"'#\\\n ()[]:;.=,a", "def ", "if ", "for ", '"""', "+="])))
def test_any_text_is_read_and_its_lines_exist(pieces):
    text = "".join(pieces)
    Profiler([]).profile({"a.py": text})
    for statement in split_source(text)[0]:
        assert 1 <= statement.first_line <= statement.last_line <= text.count("\n") + 1
