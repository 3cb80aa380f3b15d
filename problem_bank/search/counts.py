"""How many nodes a search generates in a uniform tree."""

from fractions import Fraction
from typing import ClassVar, NamedTuple

from ..figures import Storyboard
from ..follow import Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Number
from ..problem import Grid, Problem
from ..rng import Rng
from ..scanner import Scanner


class Tree(NamedTuple):
    branching: int
    depth: int


def generated(b: int, d: int) -> int:
    return sum(b**level for level in range(d + 1))


def generated_deepening(b: int, d: int) -> int:
    return sum(generated(b, limit) for limit in range(d + 1))


class NodeCounts(Kind[Tree]):
    name, title, topic = "node-counts", "Counting nodes", "search"
    measures: ClassVar = {
        "depth": Measure("the depth limit", 2, 9),
        "digits": Measure("digits in the largest count", 2, 7),
    }
    levels: ClassVar = {
        "easy": "depth=2 digits=2..3",
        "medium": "depth=3..4 digits=3..4",
        "hard": "depth=5..7 digits=4..6",
    }
    misconceptions: ClassVar = {
        "root-not-counted": "You left out the root.",
        "last-level-only": "You counted only the deepest level. The levels above it count too.",
        "root-is-level-one": "You stopped a level early. The root is at depth 0.",
        "ids-no-repeats": "Each pass generates the upper levels again.",
        "ids-full-passes": "Only the last pass goes to the full depth.",
        "ratio-not-excess": "That is the whole as a percentage. The question asks how much more.",
        "stack-keeps-expanded": "An expanded node leaves the frontier, so only b − 1 wait on each "
        "level above the last.",
    }
    syntax = "b=10 d=5"

    def draw(self, rng: Rng, want: Want) -> Tree:
        depth = want.pick("depth", rng)
        return Tree(rng.integer(2, 20 if depth < 4 else 10), depth)

    def measure(self, spec: Tree) -> dict[str, int]:
        return {"depth": spec.depth, "digits": len(str(generated_deepening(*spec)))}

    def named(self) -> dict[str, Tree]:
        return {"ten-by-five": Tree(10, 5)}

    def read(self, text: str) -> Tree:
        scanner, values = Scanner(text), []
        for letter, least, most in (("b", 2, 100), ("d", 1, 20)):
            scanner.expect(rf"{letter}\s*[=:]?", f"{letter}=, as in {self.syntax}")
            values.append(int(scanner.expect(r"\d{1,9}", "a whole number")))
            if not least <= values[-1] <= most:
                scanner.fail(f"{letter} runs from {least} to {most}.")
            scanner.take("[,;]")
        scanner.end()
        return Tree(*values)

    def pose(self, spec: Tree) -> Problem:
        b, d = spec
        limited, deepening = generated(b, d), generated_deepening(b, d)
        excess = Fraction(100 * (deepening - limited), limited)
        rows = tuple(
            (str(level), f"{b**level:,}", str(d + 1 - level), f"{b**level * (d + 1 - level):,}")
            for level in range(d + 1)
        )
        story = Storyboard()
        for limit in range(d + 1):
            terms = " + ".join(row[1] for row in rows[: limit + 1])
            state = {
                "This pass": f"{generated(b, limit):,}",
                "So far": f"{generated_deepening(b, limit):,}",
            }
            story.step(f"The pass with limit {limit} starts afresh and generates {terms}.", state)
        statement = (
            f"Every node of a search tree has b = {b} successors. The root is at depth 0, and no "
            f"node down to depth d = {d} is a goal. Count the root as generated, once in each "
            "pass. Expanding a node takes it off the frontier and adds all its successors.",
        )
        solution = (
            Grid(("Depth", "Nodes", "Passes that reach it", "Generated in all passes"), rows),
            f"Depth-limited search generates each level once: {limited:,} nodes. Iterative "
            f"deepening generates {deepening:,}, which is {show_number(round(excess, 1))}% more: "
            f"{_nearest(excess)}% to the nearest whole number.",
            f"The frontier is largest on first reaching depth {d}: {b - 1} wait on each level, "
            f"plus the one about to be taken, so {b - 1} × {d} + 1 = {(b - 1) * d + 1}.",
        )
        totals = {
            "Depth-limited": f"{limited:,}",
            "Iterative deepening": f"{deepening:,}",
            "Per cent more": str(_nearest(excess)),
            "Largest frontier": str((b - 1) * d + 1),
        }
        story.step(" ".join(solution[1:]), totals)
        parts = _parts(b, d, excess)
        return Problem(statement, parts, solution, traces=(story.trace("Pass by pass"),))


def _nearest(number: Fraction) -> int:
    """Round to a whole number. Halves round up, as they do by hand."""
    return int(number + Fraction(1, 2))


def _parts(b: int, d: int, excess: Fraction) -> tuple[Number, ...]:
    limited, deepening = generated(b, d), generated_deepening(b, d)
    return (
        Number(
            "limited",
            f"How many nodes does depth-limited search generate, with limit {d}?",
            limited,
            mistakes={
                "root-not-counted": limited - 1,
                "last-level-only": b**d,
                "root-is-level-one": generated(b, d - 1),
            },
        ),
        Number(
            "deepening",
            f"How many does iterative deepening generate, with limits 0 to {d}?",
            deepening,
            mistakes={
                "root-not-counted": deepening - d - 1,
                "root-is-level-one": generated_deepening(b, d - 1),
                "ids-no-repeats": limited,
                "ids-full-passes": limited * (d + 1),
            },
            follow=Formula(f"{{limited}} + {generated_deepening(b, d - 1)}"),
        ),
        Number(
            "excess",
            "How many per cent more is that, to the nearest whole number?",
            _nearest(excess),
            tolerance=0.5,
            mistakes={"ratio-not-excess": round(excess) + 100},
            follow=Formula("100 * ({deepening} - {limited}) / {limited}"),
        ),
        Number(
            "frontier",
            "What is the most nodes that the depth-limited search ever has on its frontier?",
            (b - 1) * d + 1,
            mistakes={"stack-keeps-expanded": b * d},
        ),
    )
