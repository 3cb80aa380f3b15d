"""Choosing a child by UCB1."""

import math
from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from reference.games import ucb1

from ..figures import Branch, Storyboard, tree_figure
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..mistakes.ucb1 import faulty_ucb1
from ..notation import show_number
from ..parts import Number, Table
from ..problem import Problem
from ..rng import Rng
from ..scanner import Scanner
from .playouts import MAX_MOVES, clear_lead, highest
from .trees import LETTERS

Record = tuple[float, int]  # wins, which come in halves, and visits
Rule = Callable[[float, int, int, float], float]

CONSTANTS = (0.5, 1.0, 1.4, 2.0)
FORMULA = (
    "UCB1 = w/n + C × √(ln N / n), where N is the parent's visits and ln is the natural logarithm"
)
FAULTY_UCB1: dict[str, Rule] = {
    "ucb-no-exploration": partial(faulty_ucb1, mistake="no bonus"),
    "ucb-total-not-mean": partial(faulty_ucb1, mistake="total"),
    "ucb-log-base-ten": partial(faulty_ucb1, mistake="base 10"),
    "ucb-bonus-misformed": partial(faulty_ucb1, mistake="no root"),
    "ucb-no-logarithm": partial(faulty_ucb1, mistake="no log"),
    "ucb-unvisited-mishandled": partial(faulty_ucb1, mistake="unvisited zero"),
}
UCB1_MISCONCEPTIONS = {
    "ucb-no-exploration": "You went by the win rate alone. UCB1 adds a bonus for few visits.",
    "ucb-log-base-ten": "You took the logarithm to base 10. Use ln, the natural one.",
    "ucb-bonus-misformed": "You left out the square root.",
    "ucb-no-logarithm": "You left out the logarithm of N.",
    **explained("ucb-total-not-mean", "ucb-unvisited-mishandled"),
}


def show_record(wins: float, visits: int) -> str:
    return f"{show_number(wins)}/{visits}"


def show_score(wins: float, visits: int, total: int, c: float) -> str:
    """Return the formula with its numbers put in, and the result."""
    if not visits:
        return "∞, as it has no visits"
    bonus = f"{c:g} × √((ln {total}) / {visits})"
    return f"{show_record(wins, visits)} + {bonus} = {ucb1(wins, visits, total, c):.3f}"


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


class Bandit(NamedTuple):
    records: tuple[Record, ...]
    c: float

    @property
    def total(self) -> int:
        return sum(visits for _, visits in self.records)

    def scores(self, rule: Rule = ucb1) -> dict[str, float]:
        """Return each child's score, rounded so that it is the same on every machine."""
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
        mistaken = {slug: spec.scores(rule) for slug, rule in FAULTY_UCB1.items()}
        rows = tuple(
            (
                name,
                Number(
                    name,
                    "",
                    score,
                    tolerance=0.01,
                    mistakes={s: mistaken[s][name] for s in mistaken},
                ),
            )
            for name, score in scores.items()
        )
        move = highest("Which child is selected?", scores, mistaken)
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
