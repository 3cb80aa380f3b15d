"""Exact numbers, and how they and lists are shown."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

Real = Fraction | float  # a float only for the infinities


@lru_cache(maxsize=4096, typed=True)
def exact(value: Real | str) -> Real:
    """Return `value` as a fraction, unless it is infinite. A float is taken as it prints."""
    if value in (math.inf, -math.inf, "inf", "-inf"):
        return float(value)
    return Fraction(str(value) if isinstance(value, float) else value)


@lru_cache(maxsize=4096, typed=True)
def show_number(value: Real | str) -> str:
    """Write a number as on a blackboard: 12, 2.5, 37 1/3, −∞."""
    if isinstance(value, int):
        return str(value).replace("-", "−")
    number = exact(value)
    sign, size = "−" * (number < 0), max(number, -number)
    if isinstance(size, float):
        return sign + "∞"
    whole, rest = divmod(size, 1)
    if 10**6 % size.denominator == 0:
        return sign + f"{whole}.{int(rest * 10**6):06}".rstrip("0").rstrip(".")
    if size.denominator > 100:
        return f"{sign}{float(size):.3f}"
    return f"{sign}{whole} {rest}" if whole else f"{sign}{rest}"


def decimal_places(value: Real | str) -> int:
    """Return how many decimals an answer needs: two, or enough for two significant figures."""
    size = max(exact(value), -exact(value))
    if not 0 < size < Fraction(1, 10):
        return 2
    return 1 - int(f"{float(size):.9e}".partition("e")[2])


def show_decimal(value: Real | str, places: int) -> str:
    """Write a finite `value` to `places` decimals, with no trailing zeros and no exponent."""
    return f"{float(exact(value)):.{places}f}".rstrip("0").rstrip(".")


def as_options(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(str, numbers))


def show_list(names: Iterable[object]) -> str:
    return ", ".join(map(str, names)) or "none"


def with_powers(text: str) -> str:
    """Raise the exponents in b^d and b^m, for print and screen."""
    return text.replace("b^d", "bᵈ").replace("b^m", "bᵐ")
