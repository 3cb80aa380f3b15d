from math import inf, nan
from types import SimpleNamespace

import pytest

from autograder.portable.equality import require_key


def require(answer, key, **options):
    require_key(SimpleNamespace(answer=answer, key=key), **options)


@pytest.mark.parametrize(
    ("answer", "key"), [(0.1 + 0.2, 0.3), ({"a": [1e15 + 1, 2.0]}, {"a": [1e15, 2]}), (inf, inf)]
)
def test_rounding_is_allowed(answer, key):
    require(answer, key)


@pytest.mark.parametrize(
    ("answer", "key", "said"),
    [
        (0, 0.0012, "The answer is 0, and should be 0.0012."),
        (10**12 + 1, 10**12, "should be"),
        (10**400, 1.5, "should be"),
        (nan, 1.0, "should be"),
        (1e300, inf, "should be"),
        ("1", 1, "should be 1"),
        (None, [1], "should be a list"),
        ([1], [1, 2], "should have length 2"),
        ({}, {"a": 1}, "no entry for 'a'"),
        ({"a": 1, "b": 2}, {"a": 1}, "extra entry, 'b'"),
        ({"a": (1, 2)}, {"a": (1, 3)}, r"answer\['a'\]\[1\] is 2, and should be 3"),
    ],
)
def test_the_first_difference_is_named(answer, key, said):
    with pytest.raises(AssertionError, match=said):
        require(answer, key)


def test_a_tolerance_can_be_given():
    require([1.004], [1], tolerance=0.005)
    with pytest.raises(AssertionError):
        require([1.006], [1], tolerance=0.005)
