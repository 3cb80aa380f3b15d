"""Choosing a move by its win rate in flat playouts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN, TreeGame, flat_playouts

from ..figures import Storyboard
from ..follow import Best
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..parts import Choice, Number, Table
from ..problem import Grid, Problem
from ..rng import Rng
from ..scanner import Scanner
from .trees import LETTERS, opponent

MARGIN = 0.05  # between the two best scores of a drawn problem, so that rounding cannot decide
MAX_MOVES = 8


def clear_lead(scores: Sequence[float]) -> bool:
    second, first = sorted(scores)[-2:]
    return first - second >= MARGIN


def highest(prompt: str, scores: dict[str, float], mistaken: dict[str, dict[str, float]]) -> Choice:
    """Ask which scores highest, following the student's own scores, whose ids are its keys."""
    best, *equals = (name for name in scores if scores[name] == max(scores.values()))
    return Choice(
        "move",
        prompt,
        best,
        tuple(scores),
        also=tuple(equals),
        mistakes={slug: max(wrong, key=wrong.__getitem__) for slug, wrong in mistaken.items()},
        follow=Best({name: f"{{{name}}}" for name in scores}, highest=True),
    )


class Tally(NamedTuple):
    player: str
    results: tuple[tuple[int, int, int], ...]  # for each move: MAX's wins, draws and MIN's wins

    def rates(self, player: str, draw: int = 0) -> dict[str, float]:
        """Return the win rates for `player`, if a drawn playout has the utility `draw`."""
        scripts = [
            iter([1] * won + [draw] * drawn + [-1] * lost) for won, drawn, lost in self.results
        ]
        game, count = TreeGame([0] * len(scripts), player), sum(self.results[0])
        rates = flat_playouts(game, (), count, lambda state: next(scripts[state[0]]))
        return {LETTERS[move]: round(rate, 3) for move, rate in rates.items()}


class FlatPlayouts(Kind[Tally]):
    name, title, topic = "flat-playouts", "Flat playouts", "games"
    measures: ClassVar = {
        "moves": Measure("moves to score", 2, 6),
        "draws": Measure("whether the draws change the choice"),
        "min": Measure("whether MIN is to move"),
    }
    levels: ClassVar = {
        "easy": "moves=3 draws=0 min=0",
        "medium": "moves=4 draws=1 min=0",
        "hard": "moves=5 draws=1 min=1",
    }
    misconceptions: ClassVar = {
        **explained("mcts-inverted-reward"),
        "draws-as-losses": "You gave nothing for a draw, which counts as half a win.",
    }
    syntax = "MIN 6-1-3, 2-5-3, 4-2-4"

    def draw(self, rng: Rng, want: Want) -> Tally | None:
        count, results = rng.choice((10, 20, 50)), []
        for _ in range(want.pick("moves", rng)):
            low, high = sorted(rng.sample(range(count + 1), 2))
            results.append((low, high - low, count - high))
        spec = Tally(MIN if want.pick("min", rng) else MAX, tuple(results))
        return spec if clear_lead(list(spec.rates(spec.player).values())) else None

    def measure(self, spec: Tally) -> dict[str, int]:
        rates, outright = spec.rates(spec.player), self._outright(spec)
        matter = outright[max(rates, key=rates.__getitem__)] < max(outright.values())
        return {"moves": len(rates), "draws": matter, "min": spec.player == MIN}

    @staticmethod
    def _outright(spec: Tally) -> dict[str, float]:
        return spec.rates(spec.player, -1 if spec.player == MAX else 1)

    def read(self, text: str) -> Tally:
        scanner = Scanner(text)
        player = scanner.take(r"(max|min)\b").upper() or MAX
        results: list[tuple[int, int, int]] = []
        while len(results) < 2 or not scanner.at_end():
            word = scanner.expect(
                r"\d{1,3}-\d{1,3}-\d{1,3}\b", "MAX's wins-draws-MIN's wins, like 6-1-3"
            )
            won, drawn, lost = map(int, word.split("-"))
            results.append((won, drawn, lost))
            if not 0 < sum(results[-1]) == sum(results[0]):
                scanner.fail("every move needs the same number of playouts, and at least one.")
            if len(results) > MAX_MOVES:
                scanner.fail(f"give at most {MAX_MOVES} moves.")
            scanner.take("[,;]")
        return Tally(player, tuple(results))

    def pose(self, spec: Tally) -> Problem:
        player, count, rates = spec.player, sum(spec.results[0]), spec.rates(spec.player)
        mistaken = {
            "mcts-inverted-reward": spec.rates(opponent(player)),
            "draws-as-losses": self._outright(spec),
        }

        def cell(name: str) -> Number:
            wrong = {slug: variant[name] for slug, variant in mistaken.items()}
            percentage = Fraction(str(rates[name])) * 100
            return Number(
                name,
                "",
                rates[name],
                also=(percentage,),
                tolerance=0.006,
                is_rate=True,
                mistakes=wrong,
            )

        move = highest(f"Which move does {player} choose?", rates, mistaken)
        results = dict(zip(rates, spec.results, strict=True))
        lines = {
            name: f"({won if player == MAX else lost} + {drawn}/2) / {count} = {rates[name]:g}"
            for name, (won, drawn, lost) in results.items()
        }
        verdict = f"{player} takes the highest rate: {' or '.join(map(str, move.accepted))}."
        story = Storyboard()
        for done, name in enumerate(lines, 1):
            why = f"For {name}, count {player}'s wins and half the draws."
            story.step(why, dict(list(lines.items())[:done]))
        story.step(verdict, lines)
        tally = tuple((name, *map(str, result)) for name, result in results.items())
        statement = (
            f"{player} is to move, and runs {count} random playouts after each move. A move's win "
            f"rate is the share of them that {player} wins, with a draw as half a win.",
            Grid(("Move", "MAX won", "Drawn", "MIN won"), tally),
        )
        prompt = "Give each move's win rate, from 0 to 1."
        table = Table(
            "rates", prompt, ("Move", "Win rate"), tuple((n, cell(n)) for n in rates), points=2
        )
        solution = (*(f"{name}: {line}." for name, line in lines.items()), verdict)
        return Problem(statement, (table, move), solution, traces=(story.trace("Win rates"),))
