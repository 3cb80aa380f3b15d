"""Two decisions to model as MDPs."""

from collections.abc import Sequence

from .problem import MDP, Action, Outcome, State


class Commute(MDP):
    """Get to work by "bike", "car" or "train": the three actions of the initial state.

    Costs are minutes. The bike takes `bike`. The car is `car_walk` away, and the drive takes one
    of the `drives`, each a pair `(probability, minutes)`. The station is `train_walk` away. Each
    time you look, the train is there with probability `train_chance`, which is above 0, and the
    ride takes `train_ride`; otherwise you wait for `train_wait` and look again. Once you have set
    out, there is no changing your mind. States and any further actions are yours to choose.
    """

    def __init__(
        self,
        bike: float = 45,
        car_walk: float = 1,
        drives: Sequence[tuple[float, float]] = ((0.2, 20), (0.7, 30), (0.1, 70)),
        train_walk: float = 2,
        train_chance: float = 0.9,
        train_ride: float = 35,
        train_wait: float = 3,
    ) -> None:
        """Set `self.states` and `self.initial`."""
        self.states = ["home", "garage", "station", "work"]
        self.initial = "home"
        self.table: dict[State, dict[Action, list[Outcome]]] = {
            "home": {
                "bike": [(1, "work", bike)],
                "car": [(1, "garage", car_walk)],
                "train": [(1, "station", train_walk)],
            },
            "garage": {"drive": [(chance, "work", minutes) for chance, minutes in drives]},
            "station": {
                "look": [
                    (train_chance, "work", train_ride),
                    (1 - train_chance, "station", train_wait),
                ]
            },
            "work": {},
        }

    def is_goal(self, state: State) -> bool:
        """Return whether you are at work."""
        return bool(state == "work")

    def actions(self, state: State) -> list[Action]:
        """Return what you can do in `state`."""
        return list(self.table[state])

    def transitions(self, state: State, action: Action) -> list[Outcome]:
        """Return each `(probability, next_state, cost)`. The probabilities add up to 1."""
        return list(self.table[state][action])


class DiceGame(MDP):
    """In each round you "quit" or "stay": the two actions of the initial state.

    To quit pays `quit_pay` and ends the game. To stay pays `stay_pay`, and then a fair die with
    `sides` faces is rolled: 1 to `ending_faces` ends the game, and any other roll starts a new
    round. At least one face ends it. What you are paid is a negative cost. States are yours to
    choose.
    """

    def __init__(
        self, quit_pay: float = 10, stay_pay: float = 4, ending_faces: int = 2, sides: int = 6
    ) -> None:
        """Set `self.states` and `self.initial`."""
        self.states = ["playing", "over"]
        self.initial = "playing"
        self.quit_pay = quit_pay
        self.stay_pay = stay_pay
        self.ending = ending_faces / sides

    def is_goal(self, state: State) -> bool:
        """Return whether the game is over."""
        return bool(state == "over")

    def actions(self, state: State) -> list[Action]:
        """Return what you can do in `state`."""
        return ["quit", "stay"] if state == "playing" else []

    def transitions(self, state: State, action: Action) -> list[Outcome]:
        """Return each `(probability, next_state, cost)`. The probabilities add up to 1."""
        if action == "quit":
            return [(1, "over", -self.quit_pay)]
        return [(self.ending, "over", -self.stay_pay), (1 - self.ending, "playing", -self.stay_pay)]
