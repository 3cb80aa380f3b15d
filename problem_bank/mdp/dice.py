"""The dice game: take the money, or play on."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import ClassVar, NamedTuple

from reference.mdp import DiceGame

from ..follow import Best, Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number
from ..problem import Problem
from ..rng import Rng
from .asking import best_action
from .diagram import Backups, diagram
from .model import MISCONCEPTIONS, Exact, Values, action_costs, evaluate, lowest, solved


class Stakes(NamedTuple):
    quit_pay: int
    stay_pay: int
    ending_faces: int
    sides: int

    def mdp(self) -> DiceGame:
        faces: Exact = Fraction(self.ending_faces)
        return DiceGame(self.quit_pay, self.stay_pay, faces, self.sides)

    def staying(self) -> Exact:
        """Return the expected pay of never quitting."""
        return -evaluate(self.mdp(), {"playing": "stay"})["playing"]


TEXTBOOK_DICE = Stakes(10, 4, 2, 6)


class DiceChoice(Kind[Stakes]):
    name = "dice-game"
    title = "The dice game"
    topic = "mdp"
    measures: ClassVar = {
        "faces": Measure("faces that end the game", 1, 9),
        "fractional": Measure("whether the worth of staying is not whole"),
        "margin": Measure("how much more the better policy pays, rounded up", 1, 6),
        "stays": Measure("whether it is best to stay"),
    }
    balanced = ("stays",)
    levels: ClassVar = {
        "easy": "faces=1 fractional=no margin=3..6",
        "medium": "faces=2..9 fractional=no margin=1..3",
        "hard": "faces=3..9 fractional=yes margin=1..2",
    }
    misconceptions: ClassVar = {
        "retry-once": "You counted two rounds at most. The game can go on for any number.",
        "chances-swapped": "You swapped the chance of ending with the chance of going on.",
        "last-round-unpaid": "Staying pays before the roll, so the last round pays too.",
        "reward-as-cost": "What you are paid is a negative cost.",
        "vi-maximises": MISCONCEPTIONS["vi-maximises"],
        "next-cost-only": MISCONCEPTIONS["next-cost-only"],
    }

    def draw(self, rng: Rng, want: Want) -> Stakes | None:
        faces, sides = want.pick("faces", rng), rng.choice([4, 6, 6, 8, 10, 12, 20])
        stakes = Stakes(0, rng.integer(2, 30), faces, sides)
        if faces >= sides or (worth := stakes.staying()) > 120:
            return None
        margin = want.pick("margin", rng)
        quit_pay = rng.choice([floor(worth) + margin, ceil(worth) - margin])
        return stakes._replace(quit_pay=quit_pay) if quit_pay > stakes.stay_pay else None

    def measure(self, spec: Stakes) -> dict[str, int]:
        worth = spec.staying()
        margin = ceil(abs(worth - spec.quit_pay))
        return {
            "faces": spec.ending_faces,
            "fractional": worth.denominator > 1,
            "margin": margin,
            "stays": worth > spec.quit_pay,
        }

    def named(self) -> dict[str, Stakes]:
        return {"dice-game": TEXTBOOK_DICE}

    def pose(self, spec: Stakes) -> Problem:
        mdp, worth, (quit_pay, pay, faces, sides) = spec.mdp(), spec.staying(), spec
        values = solved(mdp)
        costs = action_costs(mdp, "playing", values)
        going_on = Fraction(sides - faces, sides)
        rolls = {1: "1", 2: "1 or 2"}.get(faces, f"1 to {faces}")
        statement = (
            f"In each round of a game you quit or stay. To quit pays {quit_pay} and ends the game. "
            f"To stay pays {pay}, and then a fair {sides}-sided die is rolled: a roll of {rolls} "
            "ends the game, and any other starts a new round.",
            "There is no discount, and what you are paid is a negative cost. Give numbers exactly "
            "or to two decimal places.",
        )
        staying = (
            f"Let W be the worth of always staying. Every round is like the first, so W = {pay} + "
            f"{going_on} × W, which gives W = {show_number(worth)}."
        )
        cost = show_number(values["playing"])
        verdict = f"Quitting pays {quit_pay}, so {lowest(costs)[0]}. That is a cost of {cost}."
        backups = Backups(mdp)
        backups.story.step(staying, {"W": show_number(worth)}, "0.1")
        backups.believe(values)
        check = backups.back_up("playing", values, f"{verdict} ")
        trace = backups.trace("Quit or stay")
        solution = (
            staying,
            verdict,
            f"As a check, in costs, with the best play after this round: {check}",
        )
        # The diagram would give away the signs, so only the worked solution shows it.
        traces = (replace(trace, figure=diagram(mdp)),)
        return Problem(statement, _parts(spec, costs), solution, traces=traces)


def _parts(spec: Stakes, costs: Values) -> tuple[Number, Choice, Number]:
    worth, cost, (quit_pay, pay, faces, sides) = spec.staying(), min(costs.values()), spec
    mistaken = {
        "retry-once": pay + Fraction(sides - faces, sides) * pay,
        "chances-swapped": spec._replace(ending_faces=sides - faces).staying(),
        "last-round-unpaid": worth - pay,
    }
    return (
        Number(
            "stay", "What is the expected total pay if you always stay?", worth, mistakes=mistaken
        ),
        best_action(
            "best",
            "Which action is best?",
            costs,
            mistakes={"next-cost-only": "quit" if quit_pay > pay else "stay"},
            follow=Best({"quit": str(quit_pay), "stay": "{stay}"}, highest=True),
            points=0.5,
        ),
        Number(
            "cost",
            "What is the expected cost of the game under the best policy?",
            cost,
            mistakes={"reward-as-cost": -cost, "vi-maximises": -min(worth, quit_pay)},
            follow=Formula(f"-max({quit_pay}, {{stay}})"),
            points=0.5,
        ),
    )
