"""Shares points out in round numbers."""

from math import isclose

STEPS = (100, 50, 25, 10, 5)  # in hundredths of a point, the roundest first
LARGEST_CHANGE = 1 / 8  # of a share, that rounding it may make


def shared_out(amount: float, weights: list[float]) -> list[float]:
    """Return shares that add up to the amount exactly, in near proportion to the weights.

    Exact shares stay if they are round already. Otherwise they move to the roundest step that
    changes none of them much.
    """
    total = round(amount * 100)
    if not total:
        return [0] * len(weights)
    exact = [total * weight / sum(weights) for weight in weights]
    options = [_rounded(exact, total, step) for step in STEPS if total % step == 0]
    close = (
        shares
        for allowed in (1e-9, LARGEST_CHANGE)
        for shares in options
        if all(isclose(a, b, abs_tol=allowed * b) for a, b in zip(shares, exact, strict=True))
    )
    return [share / 100 for share in next(close, _rounded(exact, total, 1))]


def _rounded(exact: list[float], total: int, step: int) -> list[int]:
    """Round each share down to the step, and give what is left to the largest remainders."""
    shares = [int(share // step) * step for share in exact]
    most_owed = sorted(range(len(shares)), key=lambda n: shares[n] - exact[n])
    for n in most_owed[: (total - sum(shares)) // step]:
        shares[n] += step
    return shares
