"""Draws examples from a Hypothesis strategy, repeatably."""

import contextlib
import functools
import tempfile
from typing import Any

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis.strategies import SearchStrategy

from .hypothesis_internals import current_choices, to_recipe, without_local_constants


class _Enough(BaseException):
    """Ends the draw. Hypothesis would take an `Exception` for a failing test."""


@functools.cache
def sample_with_recipes(
    strategy: SearchStrategy[Any], count: int, seed_text: str
) -> list[tuple[Any, str]]:
    """Each example, and the choices that drew it. Questions that share a group share its draws."""
    drawn: list[Any] = []
    recipes: list[str] = []

    @seed(seed_text)
    @settings(
        max_examples=3 * count,  # Hypothesis often repeats itself
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def keep(example: Any) -> None:
        if example not in drawn:
            drawn.append(example)
            recipes.append(to_recipe(current_choices()))
        if len(drawn) == count:
            raise _Enough

    with tempfile.TemporaryDirectory() as home, without_local_constants():
        configuration.set_hypothesis_home_dir(home)  # or it leaves a cache in the current folder
        try:
            with contextlib.suppress(_Enough):
                keep()
        finally:
            configuration.set_hypothesis_home_dir(None)
    return list(zip(drawn, recipes, strict=True))
