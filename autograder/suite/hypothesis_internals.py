"""The only user of Hypothesis's private parts, which the pinned version keeps stable.

Hypothesis has no public way to record or edit the choices that drew an example, or to stop it
from mixing in constants from whichever local modules happen to be loaded.
"""

from contextlib import AbstractContextManager
from typing import Any, NamedTuple
from unittest import mock

from hypothesis.control import BuildContext, current_build_context
from hypothesis.database import choices_from_bytes, choices_to_bytes
from hypothesis.errors import StopTest
from hypothesis.internal.conjecture import providers
from hypothesis.internal.conjecture.choice import choice_from_index, choice_to_index
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.internal.conjecture.shrinker import sort_key
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

Choices = tuple[Any, ...]


class Draw(NamedTuple):
    """An example, with the record of the choices that drew it."""

    example: Any
    data: ConjectureData

    def complexity(self) -> Any:
        return sort_key(self.data.nodes)

    def ranks(self) -> list[int]:
        """Each choice's place among its possible values, where 0 is the simplest."""
        return [choice_to_index(node.value, node.constraints) for node in self.data.nodes]

    def choice_of_rank(self, at: int, rank: int) -> Any:
        return choice_from_index(rank, self.data.nodes[at].type, self.data.nodes[at].constraints)


def without_local_constants() -> AbstractContextManager[Any]:
    providers.CONSTANTS_CACHE.cache.clear()
    return mock.patch.object(providers, "_get_local_constants", Constants)


def current_choices() -> Choices:
    return current_build_context().data.choices


def to_recipe(choices: Choices) -> str:
    return choices_to_bytes(choices).hex()


def from_recipe(recipe: str) -> Choices:
    return tuple(choices_from_bytes(bytes.fromhex(recipe)) or ())


def replay(strategy: SearchStrategy[Any], choices: Choices) -> Draw | None:
    data = ConjectureData(random=None, prefix=choices, suffix_limit=20, suffix="simplest")
    try:
        with BuildContext(data, wrapped_test=replay):
            example = data.draw(strategy)
    except (StopTest, Exception):  # the strategy rejects these choices, in one way or another
        return None
    data.freeze()
    return Draw(example, data)
