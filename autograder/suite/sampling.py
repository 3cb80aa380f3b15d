"""Draws examples from a Hypothesis strategy, repeatably."""

import contextlib
import functools
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis.control import current_build_context
from hypothesis.database import choices_to_bytes
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy


class _Enough(BaseException):
    """Ends the draw. Hypothesis would take an `Exception` for a failing test."""


def sample(strategy: SearchStrategy[Any], count: int, seed_text: str) -> list[Any]:
    """Up to `count` different examples."""
    return [example for example, _ in sample_with_recipes(strategy, count, seed_text)]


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
            recipes.append(choices_to_bytes(current_build_context().data.choices).hex())
        if len(drawn) == count:
            raise _Enough

    # Hypothesis mixes in constants from whichever local modules are loaded, and leaves a cache
    # in the current folder. Neither may depend on where or how the command was run.
    with (
        contextlib.suppress(_Enough),
        tempfile.TemporaryDirectory() as home,
        mock.patch.object(providers, "_get_local_constants", Constants),
        mock.patch.object(configuration, "__hypothesis_home_directory", Path(home)),
    ):
        providers.CONSTANTS_CACHE.cache.clear()
        keep()
    return list(zip(drawn, recipes, strict=True))
