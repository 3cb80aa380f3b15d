import pytest

from autograder.course.points import shared_out


@pytest.mark.parametrize(
    ("amount", "weights", "shares"),
    [
        (19, [2, 6, 10], [2, 6, 11]),
        (9, [1, 1], [4.5, 4.5]),
        (10, [1, 1, 1, 0], [3.5, 3.5, 3, 0]),
        (0.07, [1, 1], [0.04, 0.03]),
        (0, [0, 0], [0, 0]),
    ],
)
def test_shares_are_round_where_they_can_be(amount, weights, shares):
    assert shared_out(amount, weights) == shares
