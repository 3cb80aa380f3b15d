"""The commute: a sure thing, a gamble and a retry loop."""

from fractions import Fraction
from itertools import pairwise
from math import floor
from typing import ClassVar, NamedTuple

from reference.mdp import Commute

from ..follow import Best
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number
from ..problem import Problem
from ..rng import Rng
from .asking import best_action
from .diagram import Backups, diagram, working
from .model import MISCONCEPTIONS, Exact, Values, action_costs, lowest, solved, unweighted


class Journey(NamedTuple):
    """The arguments of the reference's `Commute`."""

    bike: int
    car_walk: int
    drives: tuple[tuple[Exact, int], ...]
    train_walk: int
    train_chance: Exact
    train_ride: int
    train_wait: int

    def mdp(self) -> Commute:
        return Commute(*self)

    def costs(self) -> Values:
        mdp = self.mdp()
        return action_costs(mdp, "home", solved(mdp))

    def usually(self) -> Values:
        """Return what each way takes if the likeliest thing happens."""
        usual = max(self.drives, key=lambda drive: drive[0])[1]
        car, train = self.car_walk + usual, self.train_walk + self.train_ride
        return {"bike": self.bike, "car": car, "train": train}

    def with_one_retry(self) -> "Journey":
        """Return the journey as a student sees it who assumes that the train never fails twice."""
        waiting = (1 - self.train_chance) * self.train_wait
        return self._replace(train_chance=1, train_ride=self.train_ride + waiting)


TEXTBOOK_COMMUTE = Journey(
    45,
    1,
    ((Fraction("0.2"), 20), (Fraction("0.7"), 30), (Fraction("0.1"), 70)),
    2,
    Fraction("0.9"),
    35,
    3,
)


class CommuteChoice(Kind[Journey]):
    name = "commute"
    title = "The commute"
    topic = "mdp"
    measures: ClassVar = {
        "drives": Measure("times that the drive may take", 2, 4),
        "fractional": Measure("whether the train's expected time is not whole"),
        "misleading": Measure("whether the way that is usually quickest is not the best"),
        "winner": Measure("the best way: 0 is the bike, 1 the car and 2 the train", 0, 2),
    }
    balanced = ("winner",)
    levels: ClassVar = {
        "easy": "drives=2 fractional=no misleading=no",
        "medium": "drives=3 fractional=no misleading=yes",
        "hard": "drives=4 fractional=yes misleading=yes",
    }
    misconceptions: ClassVar = MISCONCEPTIONS | {"walk-left-out": "You left out the walk."}

    def draw(self, rng: Rng, want: Want) -> Journey | None:
        count = want.pick("drives", rng)
        cuts = [0, *sorted(rng.sample(range(1, 10), count - 1)), 10]
        tenths = [high - low for low, high in pairwise(cuts)]
        times = sorted(rng.sample(range(10, 80, 10), count))
        chance = Fraction(rng.choice(["0.5", "0.6", "0.6", "0.75", "0.8"]))
        wait = rng.integer(4, 15)
        delay = wait * (1 - chance) / chance
        fractional = delay.denominator > 1
        if tenths.count(max(tenths)) > 1 or fractional != want.pick("fractional", rng):
            return None
        # The three ways come out close, and each is as likely as the others to win.
        drive = sum(share * time for share, time in zip(tenths, times, strict=True)) // 10
        car_walk, train_walk = rng.integer(1, 5), rng.integer(2, 8)
        car, bike, train = rng.sample(range(0, 14, 2), 3)
        bike, train = (car_walk + drive + offset - car for offset in (bike, train))
        ride = train - train_walk - floor(delay)
        drives = tuple((Fraction(s, 10), time) for s, time in zip(tenths, times, strict=True))
        journey = Journey(bike, car_walk, drives, train_walk, chance, ride, wait)
        return journey if min(bike, ride) >= 10 else None

    def measure(self, spec: Journey) -> dict[str, int]:
        costs = spec.costs()
        return {
            "drives": len(spec.drives),
            "fractional": costs["train"].denominator > 1,
            "misleading": not set(lowest(costs)) & set(lowest(spec.usually())),
            "winner": ("bike", "car", "train").index(lowest(costs)[0]),
        }

    def named(self) -> dict[str, Journey]:
        return {"commute": TEXTBOOK_COMMUTE}

    def pose(self, spec: Journey) -> Problem:
        mdp = spec.mdp()
        values = solved(mdp)
        backups = Backups(mdp)
        backups.believe(values)
        loop = working(mdp, "station", "look", lambda to: "T" if to == "station" else "0")
        waiting = (
            f"Let T be the expected time from the station. After a wait you are no nearer, so "
            f"T = {loop}, which gives T = {show_number(values['station'])}."
        )
        driving = backups.back_up("garage", values)
        backups.back_up("station", values, f"{waiting} ")
        solution = (
            f"Weight each time by its probability. From the garage, {driving}",
            waiting,
            f"From home, {backups.back_up('home', values)}",
        )
        trace = backups.trace("From work back to home")
        return Problem(
            _statement(spec), _parts(spec, values), solution, figure=diagram(mdp), traces=(trace,)
        )


def _parts(spec: Journey, values: Values) -> tuple[Number, Number, Choice]:
    costs, usually = action_costs(spec.mdp(), "home", values), spec.usually()
    even = unweighted(spec.mdp())
    car_mistakes = {
        "vi-unweighted": action_costs(even, "home", solved(even))["car"],
        "likeliest-only": usually["car"],
        "walk-left-out": values["garage"],
    }
    train_mistakes = {
        "retry-once": spec.with_one_retry().usually()["train"],
        "likeliest-only": usually["train"],
        "walk-left-out": values["station"],
    }
    return (
        _minutes("car", costs["car"], car_mistakes),
        _minutes("train", costs["train"], train_mistakes),
        best_action(
            "best",
            "Which way has the lowest expected time?",
            costs,
            mistakes={"likeliest-only": lowest(usually)[0]},
            follow=Best({"bike": str(spec.bike), "car": "{car}", "train": "{train}"}),
            points=0.5,
        ),
    )


def _minutes(way: str, key: Exact, mistakes: Values) -> Number:
    """Return a time, which may be rounded to a tenth or to the nearest minute."""
    prompt = f"What is the expected time by {way}, in minutes?"
    nearest = tuple(n for n in (floor(key), floor(key) + 1) if abs(n - key) <= Fraction(1, 2))
    tolerance = 0.05 if key % 1 else 0
    return Number(way, prompt, key, also=nearest, mistakes=mistakes, tolerance=tolerance)


def _statement(spec: Journey) -> tuple[str, ...]:
    chances, times = (
        ", ".join(map(show_number, column[:-1])) + f" or {show_number(column[-1])}"
        for column in zip(*spec.drives, strict=True)
    )
    return (
        f"There are three ways to get to work. The bike takes {spec.bike} minutes.",
        f"The car is a {spec.car_walk}-minute walk away. The drive then takes {times} minutes, "
        f"with probability {chances} respectively.",
        f"The station is a {spec.train_walk}-minute walk away. Each time you look, the train is "
        f"there with probability {show_number(spec.train_chance)}, and the ride takes "
        f"{spec.train_ride} minutes. Otherwise you wait {spec.train_wait} minutes and look again.",
        "Once you have set out you cannot change your mind. Give times exactly, to one decimal "
        "place or to the nearest minute.",
    )
