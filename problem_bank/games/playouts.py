"""Choosing among moves from their playouts: by win rate, and by UCB1."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN, TreeGame, flat_playouts, ucb1

from ..figures import Branch, Storyboard, tree_figure
from ..follow import Best
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number, Table
from ..problem import Grid, Problem
from ..rng import Rng
from ..scanner import Scanner
from .trees import LETTERS, opponent

Record = tuple[float, int]  # wins, which come in halves, and visits
Rule = Callable[[float, int, int, float], float]

MARGIN = 0.05  # between the two best scores of a drawn problem, so that rounding cannot decide
MAX_MOVES = 8
CONSTANTS = (0.5, 1.0, 1.4, 2.0)
FORMULA = (
    "UCB1 = w/n + C × √(ln N / n), where N is the parent's visits and ln is the natural logarithm"
)


def _unless_new(rule: Rule) -> Rule:
    return lambda w, n, total, c: rule(w, n, total, c) if n else math.inf


FAULTY_UCB1: dict[str, Rule] = {
    "ucb-no-exploration": lambda w, n, total, c: ucb1(w, n, total, 0),
    "ucb-total-not-mean": lambda w, n, total, c: ucb1(w * n, n, total, c),
    "ucb-log-base-ten": lambda w, n, total, c: ucb1(w, n, total, c / math.sqrt(math.log(10))),
    "ucb-bonus-misformed": _unless_new(lambda w, n, total, c: w / n + c * math.log(total) / n),
    "ucb-no-logarithm": _unless_new(lambda w, n, total, c: w / n + c * math.sqrt(total / n)),
    "ucb-unvisited-mishandled": lambda w, n, total, c: ucb1(w, n, total, c) if n else 0,
}
UCB1_MISCONCEPTIONS = {
    "ucb-no-exploration": "You went by the win rate alone. UCB1 adds a bonus for few visits.",
    "ucb-total-not-mean": "You used the total of wins. UCB1 uses their mean, w/n.",
    "ucb-log-base-ten": "You took the logarithm to base 10. Use ln, the natural one.",
    "ucb-bonus-misformed": "You left out the square root.",
    "ucb-no-logarithm": "You left out the logarithm of N.",
    "ucb-unvisited-mishandled": "An unvisited child scores ∞, so that it is tried first.",
}


def show_record(wins: float, visits: int) -> str:
    return f"{show_number(wins)}/{visits}"


def show_score(wins: float, visits: int, total: int, c: float) -> str:
    """The formula with its numbers put in, and the result."""
    if not visits:
        return "∞, as it has no visits"
    bonus = f"{c:g} × √(ln {total} / {visits})"
    return f"{show_record(wins, visits)} + {bonus} = {ucb1(wins, visits, total, c):.3f}"


def clear_lead(scores: Sequence[float]) -> bool:
    second, first = sorted(scores)[-2:]
    return first - second >= MARGIN


def read_constant(scanner: Scanner) -> float:
    scanner.expect(r"c\s*[=:]", "the constant, as in C=1.4")
    c = float(scanner.expect(r"\d{1,2}(\.\d{1,3})?(?![\d./])", "a constant such as 1.4"))
    scanner.take("[,;]")
    return c


def read_record(scanner: Scanner) -> Record:
    text = scanner.expect(r"\d{1,5}(\.5)?\s*/\s*\d{1,5}\b", "wins/visits, such as 3/5")
    wins, visits = text.split("/")
    if float(wins) > int(visits):
        scanner.fail("there cannot be more wins than visits.")
    return float(wins), int(visits)


def _highest(prompt: str, scores: dict[str, float], slips: dict[str, dict[str, float]]) -> Choice:
    """Ask which scores highest, following the student's own scores, whose ids are its keys."""
    best, *equals = (name for name in scores if scores[name] == max(scores.values()))
    return Choice(
        "move",
        prompt,
        best,
        tuple(scores),
        also=tuple(equals),
        mistakes={slug: max(wrong, key=wrong.__getitem__) for slug, wrong in slips.items()},
        follow=Best({name: f"{{{name}}}" for name in scores}, highest=True),
    )


class Bandit(NamedTuple):
    records: tuple[Record, ...]
    c: float

    @property
    def total(self) -> int:
        return sum(visits for _, visits in self.records)

    def scores(self, rule: Rule = ucb1) -> dict[str, float]:
        """Rounded, so that the last digits of a platform's logarithm cannot show."""
        named = zip(LETTERS, self.records, strict=False)
        return {name: round(rule(w, n, self.total, self.c), 3) for name, (w, n) in named}


class Ucb1(Kind[Bandit]):
    name, title, topic = "ucb1", "UCB1", "games"
    measures: ClassVar = {
        "children": Measure("scores to work out", 2, 6),
        "explores": Measure("whether the choice is not the best win rate"),
        "unvisited": Measure("whether a child has no visits"),
    }
    levels: ClassVar = {
        "easy": "children=2 explores=0 unvisited=0",
        "medium": "children=3 explores=1 unvisited=0",
        "hard": "children=5 explores=1 unvisited=0",
    }
    misconceptions: ClassVar = UCB1_MISCONCEPTIONS
    syntax = "C=1.4 60/79, 1/10, 2/11"

    def draw(self, rng: Rng, want: Want) -> Bandit | None:
        visits = [rng.choice((2, 4, 5, 8, 10, 20, 25)) for _ in range(want.pick("children", rng))]
        if want.pick("unvisited", rng):
            visits[rng.integer(0, len(visits) - 1)] = 0
        spec = Bandit(tuple((rng.integer(0, n), n) for n in visits), rng.choice(CONSTANTS))
        return spec if clear_lead(list(spec.scores().values())) else None

    def measure(self, spec: Bandit) -> dict[str, int]:
        scores = spec.scores()
        means = spec.scores(lambda w, n, total, c: w / n if n else -1)
        return {
            "children": len(scores),
            "explores": means[max(scores, key=scores.__getitem__)] < max(means.values()),
            "unvisited": math.inf in scores.values(),
        }

    def read(self, text: str) -> Bandit:
        scanner = Scanner(text)
        c = read_constant(scanner)
        records: list[Record] = []
        while len(records) < 2 or not scanner.at_end():
            records.append(read_record(scanner))
            if len(records) > MAX_MOVES:
                scanner.fail(f"give at most {MAX_MOVES} children.")
            scanner.take("[,;]")
        if not any(visits for _, visits in records):
            scanner.fail("at least one child needs a visit.")
        return Bandit(tuple(records), c)

    def pose(self, spec: Bandit) -> Problem:
        scores, total = spec.scores(), spec.total
        records = dict(zip(scores, spec.records, strict=True))
        slips = {slug: spec.scores(rule) for slug, rule in FAULTY_UCB1.items()}
        rows = tuple(
            (
                name,
                Number(
                    name, "", score, tolerance=0.01, mistakes={s: slips[s][name] for s in slips}
                ),
            )
            for name, score in scores.items()
        )
        move = _highest("Which child is selected?", scores, slips)
        lines = {name: show_score(w, n, total, spec.c) for name, (w, n) in records.items()}
        verdict = f"The highest score is selected: {' or '.join(map(str, move.accepted))}."
        story = Storyboard()
        for done, (name, line) in enumerate(lines.items(), 1):
            story.step(f"{name} scores {line}.", dict(list(lines.items())[:done]), name)
        story.marks[move.key] = "chosen"
        story.step(verdict, lines)
        shown = {name: show_record(*record) for name, record in records.items()}
        children = [Branch(name, text, notes=(name,)) for name, text in shown.items()]
        alt = f"A MAX node with {total} visits. Its children's wins/visits: "
        alt += ", ".join(f"{name} {text}" for name, text in shown.items()) + "."
        statement = (
            f"A MAX node has N = {total} visits. Each child shows w/n: MAX's wins in its n visits. "
            f"{FORMULA}. An unvisited child scores ∞. Take C = {spec.c:g} and ln {total} = "
            f"{math.log(total):.3f}."
        )
        prompt = "Give each child's UCB1 score, to two decimal places."
        return Problem(
            (statement,),
            (Table("scores", prompt, ("Child", "UCB1"), rows, points=3), move),
            (*(f"{name}: {line}." for name, line in lines.items()), verdict),
            figure=tree_figure(Branch("parent", f"N={total}", children, "square"), alt),
            traces=(story.trace("Scores", {"active": "this child", "chosen": "selected"}),),
        )


class Tally(NamedTuple):
    player: str
    results: tuple[tuple[int, int, int], ...]  # for each move: MAX's wins, draws and MIN's wins

    def rates(self, player: str, draw: int = 0) -> dict[str, float]:
        """The win rates for `player`, if a drawn playout has the utility `draw`."""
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
        "mcts-inverted-reward": "You counted the other player's wins, not the mover's.",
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
        slips = {
            "mcts-inverted-reward": spec.rates(opponent(player)),
            "draws-as-losses": self._outright(spec),
        }

        def cell(name: str) -> Number:
            wrong = {slug: slip[name] for slug, slip in slips.items()}
            percentage = Fraction(str(rates[name])) * 100
            return Number(
                name, "", rates[name], also=(percentage,), tolerance=0.006, mistakes=wrong
            )

        move = _highest(f"Which move does {player} choose?", rates, slips)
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
