"""Small worlds to formulate as search problems."""

from dataclasses import dataclass
from typing import NamedTuple

from reference.search import GlassBoxes, Problem
from reference.search.problem import Action, State

COMPONENTS = (
    "state space",
    "initial state",
    "actions",
    "transition model",
    "goal test",
    "action cost",
)


class World(NamedTuple):
    family: str
    numbers: tuple[int, ...]
    problem: Problem
    story: str
    components: tuple[str, ...]  # a description of each of COMPONENTS
    written: int  # how many states can be written down
    counting: str  # and why


def boxes(count: int) -> World:
    story = (
        f"{count} locked glass boxes stand in a row. Each but the last holds the key to the next, "
        "and the last holds a banana, which you want. You have the first key. An action unlocks "
        "one locked box whose key you hold. A state says which boxes are open."
    )
    components = (
        "Every way for the boxes to be open or locked",
        "Every box is locked",
        "Unlock a locked box whose key you hold",
        "That box is now open and the rest are as they were",
        "Is the last box open?",
        "1 for each unlock",
    )
    counting = f"Each of {count} boxes is open or locked"
    return World("boxes", (count,), GlassBoxes(count), story, components, 2**count, counting)


@dataclass
class _Jugs(Problem):
    small: int
    large: int
    wanted: int
    initial: State = (0, 0)

    def actions(self, state: State) -> list[Action]:
        a, b = state
        there, back = min(a, self.large - b), min(b, self.small - a)
        filled, emptied = [(self.small, b), (a, self.large)], [(0, b), (a, 0)]
        poured = [(a - there, b + there), (a + back, b - back)]
        return [after for after in filled + emptied + poured if after != state]

    def result(self, state: State, action: Action) -> State:
        return action

    def is_goal(self, state: State) -> bool:
        return self.wanted in state


def jugs(small: int, large: int, wanted: int) -> World:
    story = (
        f"Two empty jugs hold {small} and {large} litres. An action fills a jug, empties one, or "
        "pours one into the other until the first is empty or the second full. You want exactly "
        f"{wanted} in either jug. A state gives the whole number of litres in each."
    )
    components = (
        "All pairs of amounts",
        "Neither the small jug nor the large jug holds anything",
        "Fill a jug, empty a jug, or pour one jug into the other",
        "A filled jug is full",
        f"Does either the small jug or the large jug hold {wanted} litres?",
        "1 for each fill, emptying or pour",
    )
    counting = f"One jug holds 0 to {small} and the other 0 to {large}"
    written, numbers = (small + 1) * (large + 1), (small, large, wanted)
    return World("jugs", numbers, _Jugs(*numbers), story, components, written, counting)


@dataclass
class _Dial(Problem):
    size: int
    short: int
    long: int
    wanted: int
    initial: State = 0

    def actions(self, state: State) -> list[Action]:
        return [self.short, self.long]

    def result(self, state: State, action: Action) -> State:
        return (state + action) % self.size

    def is_goal(self, state: State) -> bool:
        return bool(state == self.wanted)


def dial(size: int, short: int, long: int, wanted: int) -> World:
    story = (
        f"A safe's dial is numbered 0 to {size - 1} and points at 0. An action turns it forward "
        f"by {short} or by {long}; after {size - 1} comes 0. The safe opens when the dial stops "
        f"at {wanted}. A state is the number that it points at."
    )
    components = (
        f"The numbers from 0 to {size - 1}",
        "The dial points at 0",
        f"Turn by {short} or turn by {long}",
        f"The new number is the old one plus the turn, modulo {size}",
        f"Does the dial point at {wanted}?",
        "1 for each turn",
    )
    numbers, counting = (size, short, long, wanted), f"The dial has {size} positions"
    return World("dial", numbers, _Dial(*numbers), story, components, size, counting)


@dataclass
class _Lamps(Problem):
    span: int
    initial: State

    def actions(self, state: State) -> list[Action]:
        return list(range(len(state) - self.span + 1))

    def result(self, state: State, action: Action) -> State:
        return tuple(lit != (action <= i < action + self.span) for i, lit in enumerate(state))

    def is_goal(self, state: State) -> bool:
        return not any(state)


def lamps(span: int, *lit: int) -> World:
    count, pattern = len(lit), ", ".join("on" if lamp else "off" for lamp in lit)
    story = (
        f"{count} lamps in a row are {pattern}. An action flips exactly {span} neighbouring "
        "lamps. You want them all off. A state says which lamps are on."
    )
    components = (
        "Every pattern that the row of lamps could show, on or off",
        f"The lamps are {pattern}",
        f"Flip a run of {span} lamps",
        "Those lamps have changed and the rest have not",
        "Is every lamp off?",
        "1 for each flip of a run",
    )
    problem, counting = _Lamps(span, tuple(map(bool, lit))), f"Each of {count} lamps is on or off"
    return World("lamps", (span, *lit), problem, story, components, 2**count, counting)
