"""The puzzle of finding the values of the next leaf that cause a cut."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN, TreeGame
from reference.games.trees import Tree

from ..figures import Trace
from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..notation import as_options, show_list, show_number
from ..parts import Choice, Number, Part, Ticks
from ..problem import Problem
from ..rng import Rng
from ..scanner import Scanner
from . import faulty, pruning
from .drawing import CONVENTION, game_figure
from .runs import Pruning, cut_name, watch_alpha_beta
from .steps import alpha_beta_trace, show_bounds
from .trees import LETTERS, Bounds, NamedTree, opponent
from .typed import MAX_DEPTH

SHALLOW = "ab-no-deep-cutoff"
LETTER_OF = {"alpha": "α", "beta": "β"}


class Descent(NamedTuple):
    """A path from a MAX root, each node's best value so far, and what N may be."""

    path: tuple[int, ...]
    parity: str  # "odd", "even" or ""
    below: int

    @property
    def candidates(self) -> range:
        return range(2 if self.parity == "even" else 1, self.below, 2 if self.parity else 1)

    @property
    def player(self) -> str:
        """Return the player to move at the end of the path."""
        return MAX if len(self.path) % 2 else MIN

    @property
    def last(self) -> str:
        return f"n{len(self.path)}"

    def nested(self, n: int) -> Tree:
        """Build a tree where alpha-beta reaches this point. Each value is a node's first leaf."""
        nested: Tree = (self.path[-1], n, n)
        for value in reversed(self.path[:-1]):
            nested = (value, nested)
        return nested

    def run(self, n: int, slug: str = "") -> Pruning:
        game = TreeGame(self.nested(n))
        return faulty.faulty_run(slug, game) if slug else watch_alpha_beta(game)

    def bounds(self, slug: str = "") -> Bounds:
        """Return the bounds with which N is reached."""
        return self.run(0, slug).entered[(1,) * len(self.path)]

    def deciding(self) -> float:
        """Return the other player's bound, which N must reach."""
        return self.bounds()[len(self.path) % 2]


def _bound_measures(spec: Descent) -> dict[str, int]:
    deciding = spec.deciding()
    return {"deep": deciding != spec.path[-2], "equal": deciding in spec.candidates}


@lru_cache(maxsize=1)  # one instance is measured and posed in turn
def _cutting(spec: Descent, slug: str = "") -> tuple[int, ...]:
    """Return the values of N that prune its siblings, by the reference or a faulty variant."""
    return tuple(n for n in spec.candidates if spec.run(n, slug).pruned)


class ForceCutoff(Kind[Descent]):
    name, title, topic = "force-cutoff", "Force a cutoff", "games"
    measures: ClassVar = {
        "path": Measure("nodes on the path", 2, 7),
        "answers": Measure("values of N that cause the cut", 1, 6),
        "deep": Measure("whether the deciding bound comes from above the parent"),
        "equal": Measure("whether N can equal the deciding bound"),
    }
    balanced = ("path",)
    levels: ClassVar = {
        "easy": "path=2..3 answers=1..5 deep=0 equal=0",
        "medium": "path=4..5 answers=1..5 deep=0 equal=1",
        "hard": "path=6..7 answers=1..5 deep=1 equal=1",
    }
    misconceptions: ClassVar = pruning.MISCONCEPTIONS | {
        "cut-on-own-bound": "Improving on the node's own value is not enough. N must reach the "
        "other player's bound.",
        "cut-direction-reversed": "A MAX node is cut by a high value and a MIN node by a low one.",
    }
    syntax = "5, 17, 7, 11, 9 odd below 15"

    def draw(self, rng: Rng, want: Want) -> Descent | None:
        length, below = want.pick("path", rng), rng.choice((12, 14, 15, 16, 18))
        values = sorted(rng.sample(range(1, 21), length))
        lows, highs = values[: (length + 1) // 2], values[(length + 1) // 2 :][::-1]
        if want.pick("deep", rng):
            lows, highs = rng.shuffled(lows), rng.shuffled(highs)
        path = tuple((highs if ply % 2 else lows)[ply // 2] for ply in range(length))
        spec = Descent(path, rng.choice(("odd", "even")), below)
        if not spec.candidates[0] <= spec.deciding() <= spec.candidates[-1]:
            return None
        return spec if want.allows(_bound_measures(spec)) else None

    def measure(self, spec: Descent) -> dict[str, int]:
        return {"path": len(spec.path), "answers": len(_cutting(spec))} | _bound_measures(spec)

    def named(self) -> dict[str, Descent]:
        return {
            "beta-cut": self.read(self.syntax),
            "alpha-cut": self.read("2 14 4 10 even below 15"),
        }

    def read(self, text: str) -> Descent:
        scanner = Scanner(text)
        scanner.take("path:?")
        path: list[int] = []
        while word := scanner.take(r"[-−]?\d{1,3}\b(?!\.)"):
            path.append(int(word.replace("−", "-")))
            if len(path) > 1 and max(path[::2]) >= min(path[1::2]):
                scanner.fail("here α ≥ β already, so the search would have been cut.")
            if len(path) > MAX_DEPTH:
                scanner.fail(f"a path can have at most {MAX_DEPTH} nodes.")
            scanner.take("[,;]")
        if len(path) < 2:
            scanner.fail("expected a path of two or more whole numbers.", scanner.at)
        parity = scanner.take("odd|even").lower()
        scanner.take(",|and")
        scanner.expect("below|<", "the range of N, as in odd below 15")
        below = int(scanner.expect(r"([3-9]|[1-4]\d|50)\b", "a limit from 3 to 50"))
        scanner.end()
        return Descent(tuple(path), parity, below)

    def pose(self, spec: Descent) -> Problem:
        cutting, bounds, at_max = _cutting(spec), spec.bounds(), spec.player == MAX
        example = cutting[0] if cutting else spec.candidates[-1 if at_max else 0]
        tree = NamedTree(spec.nested(example), MAX, [*LETTERS[: len(spec.path)], "N", "rest"])
        shown = {(1,) * ply: f"{'≥≤'[ply % 2]}{show_number(v)}" for ply, v in enumerate(spec.path)}
        shown |= {(*node, 0): show_number(v) for node, v in zip(shown, spec.path, strict=True)}
        *_, n, rest = tree.leaves
        sort = f"{spec.parity} whole number" if spec.parity else "whole number"
        statement = (
            f"{CONVENTION} Alpha-beta began at n1 with no bounds, and is now at {spec.last}. "
            "Each node on the path shows the best value that it has found so far. The next child "
            f"is the leaf N, whose value is a positive {sort} below {spec.below}.",
            f"{pruning.RULE} {pruning.CUTS}",
        )
        effect = "raise α" if at_max else "lower β"
        test = (
            f"N ≥ β = {show_number(bounds[1])}" if at_max else f"N ≤ α = {show_number(bounds[0])}"
        )
        solution = (
            "α is the highest value at a MAX node on the path, and β the lowest at a MIN node: "
            f"{show_bounds(bounds)}.",
            f"{spec.last} is a {spec.player} node, so N can only {effect}. "
            f"The {cut_name(spec.player)} needs {test}. The values that do it: "
            f"{show_list(cutting)}.",
        )
        trace = _trace(spec, tree, example, solution[1])
        figure = game_figure(tree, inside=shown | {n: "?", rest: "…"})
        parts: tuple[Part, ...] = (*_bound_parts(spec), _values_part(spec), _cut_part(spec))
        return Problem(statement, parts, solution, figure=figure, traces=(trace,))


def _trace(spec: Descent, tree: NamedTree, example: int, conclusion: str) -> Trace:
    """Trace alpha-beta as far as N, try one value there, and then give the answer for all."""
    cutting, whole = _cutting(spec), alpha_beta_trace(tree, spec.run(example))
    reading = next(i for i, frame in enumerate(whole.frames) if "N.edge" in frame.marks)
    before = whole.frames[:reading]
    tried = [
        replace(f, why=f"Suppose that N = {example}. {f.why}", texts=f.texts | {"N": str(example)})
        for f in whole.frames[reading : reading + 1 + bool(cutting)]
    ]
    state = dict(zip("αβ", map(show_number, spec.bounds()), strict=True))
    state |= {"Values that cut": show_list(cutting), "Cut": cut_name(spec.player)}
    ending = replace(before[-1], why=conclusion, state=state)
    *known, n, rest = tree.leaves
    inside = {leaf: show_number(tree.leaves[leaf]) for leaf in known} | {n: "?", rest: "…"}
    figure = game_figure(tree, inside=inside, working=True)
    return replace(whole, frames=(*before, *tried, ending), figure=figure)


def _bound_parts(spec: Descent) -> Iterator[Number]:
    bounds, shallow = spec.bounds(), spec.bounds(SHALLOW)
    for side, (name, letter) in enumerate(LETTER_OF.items()):
        prompt = f"What is {letter} at {spec.last}, before N is read?"
        yield Number(name, prompt, bounds[side], mistakes={SHALLOW: shallow[side]}, points=0.5)


def _values_part(spec: Descent) -> Ticks:
    cutting, at_max = _cutting(spec), spec.player == MAX

    def reaching(bound: int) -> tuple[str, ...]:
        return as_options(n for n in spec.candidates if (n >= bound if at_max else n <= bound))

    wrong = {slug: as_options(_cutting(spec, slug)) for slug in ("ab-strict-cut", SHALLOW)}
    wrong["cut-on-own-bound"] = reaching(spec.path[-1] + (1 if at_max else -1))
    wrong["cut-direction-reversed"] = as_options(n for n in spec.candidates if n not in cutting)
    cases = tuple((str(bound), reaching(bound)) for bound in dict.fromkeys(spec.path))
    return Ticks(
        "values",
        "Which values of N prune its remaining siblings?",
        as_options(cutting),
        as_options(spec.candidates),
        mistakes=wrong,
        follow=Lookup("beta" if at_max else "alpha", cases),
        points=2,
    )


def _cut_part(spec: Descent) -> Choice:
    return Choice(
        "cut",
        f"Which cut would that be at {spec.last}?",
        cut_name(spec.player),
        ("alpha-cut", "beta-cut"),
        aliases={
            f"{article}{word}{ending}": f"{name}-cut"
            for name, a in (("alpha", "an "), ("beta", "a "))
            for article, word, ending in product(
                ("", a), (name, LETTER_OF[name]), ("", " cut", "-cut")
            )
        },
        mistakes={"cut-names-swapped": cut_name(opponent(spec.player))},
    )
