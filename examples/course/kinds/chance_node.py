"""MAX chooses among gambles. Which is best, and what is it worth?"""

from fractions import Fraction

from problem_bank.kind import Kind, Measure
from problem_bank.parts import Choice, Number
from problem_bank.problem import Problem


def expected(gamble):
    percent, win, loss = gamble
    return Fraction(percent * win + (100 - percent) * loss, 100)


class ChanceNode(Kind):
    name, title, topic = "chance-node", "Choosing among chance nodes", "games"
    measures = {"moves": Measure("gambles to choose from", 2, 4)}
    levels = {"easy": "moves=2", "medium": "moves=3", "hard": "moves=4"}
    misconceptions = {"plain-average": "Weight each outcome by its probability."}

    def draw(self, rng, want):
        gambles = {
            move: (rng.choice([10, 20, 30, 70, 80, 90]), rng.integer(10, 30), rng.integer(0, 9))
            for move in "ABCD"[: want.pick("moves", rng)]
        }
        tied = len(set(map(expected, gambles.values()))) < len(gambles)
        return None if tied else gambles

    def measure(self, spec):
        return {"moves": len(spec)}

    def pose(self, spec):
        best = max(spec, key=lambda move: expected(spec[move]))
        careless = {"plain-average": max(Fraction(win + loss, 2) for _, win, loss in spec.values())}
        return Problem(
            statement=tuple(
                f"Move {move} scores {win} with probability {percent / 100}, and otherwise {loss}."
                for move, (percent, win, loss) in spec.items()
            ),
            parts=(
                Choice("move", "Which move does expectimax choose for MAX?", best, tuple(spec)),
                Number("value", "What is its value?", expected(spec[best]), mistakes=careless),
            ),
            solution=(
                *(
                    f"{move} is worth {p / 100} × {win} + {(100 - p) / 100} × {loss} "
                    f"= {float(expected(spec[move])):g}."
                    for move, (p, win, loss) in spec.items()
                ),
                f"MAX takes the highest, which is {best}.",
            ),
        )


KINDS = [ChanceNode()]
