"""Nim."""

from collections.abc import Iterable

from .game import MAX, MIN, Game

Heaps = tuple[tuple[int, ...], str]  # the heaps' sizes, and whose turn it is


class Nim(Game):
    """Take any number of sticks from one heap; whoever takes the last stick wins.

    An action is (heap, sticks), with heaps counted from 1.

    >>> Nim().result(((1, 3, 4), "MAX"), (2, 2))
    ((1, 1, 4), 'MIN')
    """

    def __init__(self, heaps: Iterable[int] = (1, 3, 4), first: str = MAX) -> None:
        self.initial: Heaps = (tuple(heaps), first)
        if min(self.initial[0], default=0) < 0 or first not in (MAX, MIN):
            raise ValueError('Heaps hold zero or more sticks, and "MAX" or "MIN" starts.')

    def to_move(self, state: Heaps) -> str:
        return state[1]

    def actions(self, state: Heaps) -> list[tuple[int, int]]:
        heaps = enumerate(state[0], 1)
        return [(heap, sticks) for heap, size in heaps for sticks in range(size, 0, -1)]

    def result(self, state: Heaps, action: tuple[int, int]) -> Heaps:
        heap, sticks = action
        sizes = list(state[0])
        sizes[heap - 1] -= sticks
        return tuple(sizes), MIN if state[1] == MAX else MAX

    def is_terminal(self, state: Heaps) -> bool:
        return not any(state[0])

    def utility(self, state: Heaps) -> int:
        return -1 if state[1] == MAX else 1

    def show(self, state: Heaps) -> str:
        return "\n".join(f"heap {heap}:" + " |" * size for heap, size in enumerate(state[0], 1))
