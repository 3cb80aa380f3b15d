"""Two decisions to model as MDPs."""

from collections.abc import Sequence

from .problem import MDP, Action, Outcome, State, TableMDP


class Commute(TableMDP):
    """Get to work by "bike", "car" or "train": the three actions of the initial state."""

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
        home = {
            "bike": [(1.0, "work", bike)],
            "car": [(1.0, "garage", car_walk)],
            "train": [(1.0, "station", train_walk)],
        }
        drive = [(probability, "work", minutes) for probability, minutes in drives]
        look = [
            (train_chance, "work", train_ride),
            (1 - train_chance, "station", train_wait),
        ]
        table = {"home": home, "garage": {"drive": drive}, "station": {"look": look}}
        super().__init__(table, goals=["work"])


class DiceGame(MDP):
    """In each round you "quit" or "stay": the two actions of the initial state."""

    def __init__(
        self, quit_pay: float = 10, stay_pay: float = 4, ending_faces: int = 2, sides: int = 6
    ) -> None:
        self.states = ["in", "end"]
        self.initial = "in"
        end_chance = ending_faces / sides
        self.outcomes = {
            "quit": [(1.0, "end", -quit_pay)],
            "stay": [(end_chance, "end", -stay_pay), (1 - end_chance, "in", -stay_pay)],
        }

    def is_goal(self, state: State) -> bool:
        return state == "end"

    def actions(self, state: State) -> list[Action]:
        return [] if self.is_goal(state) else list(self.outcomes)

    def transitions(self, state: State, action: Action) -> list[Outcome]:
        return list(self.outcomes[action])
