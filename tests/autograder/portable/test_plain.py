import contextlib
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.portable import plain
from autograder.portable.run import Run

HASHABLE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=3),
    max_leaves=6,
)
VALUES = st.recursive(
    HASHABLE, lambda inner: st.lists(inner) | st.dictionaries(HASHABLE, inner), max_leaves=6
)
TAGS = st.sampled_from(["tuple", "set", "frozenset", "dict", "other", "returned", "raised", "x"])
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | TAGS,
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(TAGS, inner, max_size=2),
    max_leaves=12,
)


@given(VALUES)
def test_plain_data_comes_back_the_same(value):
    restored = plain.loads(plain.dumps(value))
    assert (restored, type(restored)) == (value, type(value))


def test_an_object_that_claims_to_equal_anything_does_not():
    class Agreeable:
        def __eq__(self, other):
            return True

    assert plain.loads(plain.dumps(Agreeable())) != 3


def test_the_limits_hold_from_both_sides():
    def nested(depth):
        return [nested(depth - 1)] if depth else 0

    assert plain.flatten(nested(plain.MAX_DEPTH)) == nested(plain.MAX_DEPTH)
    assert len(plain.flatten([0] * plain.MAX_ITEMS)) == plain.MAX_ITEMS
    for value in (nested(plain.MAX_DEPTH + 1), [0] * (plain.MAX_ITEMS + 1)):
        with pytest.raises(plain.TooLarge):
            plain.flatten(value)


@given(st.binary() | (JSON | st.tuples(TAGS, *[JSON] * 6)).map(lambda v: plain.to_json(v).encode()))
def test_any_reply_reads_as_some_ending(reply):
    run = Run("question", None, None, reply)
    assert run.returned or str(run.why_no_answer())
    with contextlib.suppress(AssertionError):
        assert run.answer is None or run.outcome()


@pytest.mark.parametrize(
    "reply",
    [b"[" * 100_000, b"9" * 100_000, b'["raised",0,[],"","","",[["f",Infinity,"g"]]]'],
    ids=["deep", "long number", "infinite line"],
)
def test_a_hostile_reply_is_unreadable(reply):
    assert Run("question", None, None, reply).ending == "unreadable"


@pytest.mark.parametrize("tag", ["set", "frozenset", "dict"])
def test_many_keys_with_one_hash_are_refused(tag):
    def text(step):
        keys = [n * step for n in range(1000)]
        return json.dumps({tag: [[key, 0] for key in keys] if tag == "dict" else keys})

    assert len(plain.loads(text(7))) == 1000
    with pytest.raises(plain.TooLarge):
        plain.loads(text(sys.hash_info.modulus))
