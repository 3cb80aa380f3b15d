"""Which cases each question meets. Tests choose among them by the names of their groups."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hypothesis import strategies as st

from autograder.authoring import Cases, Mistake, Named, Question, random_cases
from problem_bank.csp.backtracking import Backtracking
from problem_bank.csp.sudoku import SudokuDomains
from problem_bank.generate import sample_instance
from reference import csp as reference
from reference.csp.examples import WEEK

from ..public import drawing, harness
from ..public.harness import Case
from . import examples, mistakes, networks, puzzles, shrinking
from .networks import colouring, mixed, odd, roomy, with_assignment, with_domains

BANK_SIGNS = {"≠": "!=", "=": "==", "≤": "<=", "≥": ">="}
BANK_SEEDS = st.integers(0, 99_999)


def step_in(
    rng: Random, network: Callable[..., Case], step: Callable[..., Case], **options: Any
) -> Case:
    """Make a random `network`, and add the arguments of one `step` of a search in it."""
    return step(rng, network(rng, **options))


def from_bank(*then: Callable[..., Case]) -> Cases:
    def problem(seed: int) -> Named:
        network = sample_instance(Backtracking(), seed).network
        domains = {x: [int(a) if a.isdigit() else a for a in d] for x, d in network.domains.items()}
        rules = [(x, BANK_SIGNS.get(sign, sign), y) for x, sign, y in network.rules]
        case = networks.csp(dict(domains), *rules)
        for finish in then:
            case = finish(Random(seed), case)
        return Named(f"the bank's {Backtracking.name}, seed {seed}", case)

    return Cases("bank", BANK_SEEDS.map(problem), 1, 5)


def _bank_sudoku(seed: int) -> Named:
    grid = [list(row) for row in sample_instance(SudokuDomains(), seed, "easy").grid]
    return Named(f"the bank's {SudokuDomains.name}, easy, seed {seed}", (grid,))


def _two_regions(rng: Random) -> Case:
    values = rng.sample(range(1, 9), 2)
    case = networks.csp({"A": values, "B": values}, rng.choice(["A != B", "B != A"]))
    return examples.trying(case, "B", rng.choice(values), {"A": rng.choice(values)})


def _shortest(case: tuple[Any]) -> list[Any]:
    (domains,) = case
    return [x for x in domains if len(domains[x]) == min(map(len, domains.values()))]


midway = partial(with_domains, midway=True)
on_networks = partial(Question, size=shrinking.size, shrink=shrinking.smaller_csps)
trying = partial(on_networks, harness=harness.try_value, draw=drawing.draw_try)
searching = partial(
    on_networks, harness=harness.search, key=networks.solvable, draw=drawing.draw_search
)

ANY_SEARCH = [
    Cases("easy", random_cases(roomy), 6, 20, examples.EASY),
    Cases(
        "tight",
        random_cases(colouring, has_solution=True),
        8,
        40,
        examples.TIGHT,
        examples.STUBBORN,
    ),
    Cases("tight", examples=examples.STUBBORN[:6]),
    Cases("tight", examples=examples.WIPED_OUT[:6], hidden_examples=examples.WIPED_OUT[6:]),
    Cases("long", examples=examples.LONG),
    Cases("unsolvable", random_cases(colouring, has_solution=False), 4, 12, examples.UNSOLVABLE),
    Cases("empty", examples=examples.EMPTY),
    Cases("pairs", random_cases(networks.supported_pair), 4, 10, examples.PAIRS),
    Cases("mixed", random_cases(mixed), 10, 45, examples.MIXED),
    Cases("odd", random_cases(odd), 6, 16, examples.ODD),
    from_bank(),
    Cases("traps", random_cases(networks.large), hidden=1),
]
FOR_BACKTRACKING = Cases(
    "traps",
    examples=[
        Named("the quarrel", networks.quarrel(60_000)),
        Named("the crowd", networks.crowd(60_000)),
    ],
)
FOR_FORWARD_CHECKING = Cases(
    "traps",
    examples=[
        Named("the quarrel", networks.quarrel(networks.TRAP_BUDGET)),
        Named("the crowd", networks.crowd(networks.TRAP_BUDGET)),
        Named("the vetoes", networks.vetoes()),
        Named("an ambush", networks.ambush("I")),
    ],
    hidden_examples=[Named("an ambush", networks.ambush(victim)) for victim in "AF"],
)


def model(
    name: str, cases: list[Cases], shrink: Any, drawn_as: Any, known: list[Mistake]
) -> Question:
    right = getattr(reference, name)
    return Question(
        name,
        cases,
        harness=harness.question_model,
        prepare=partial(puzzles.prepare, right),
        key=partial(puzzles.key, right),
        size=puzzles.size,
        shrink=shrink,
        draw=drawn_as,
        mistakes=known,
    )


AUSTRALIA = (reference.AUSTRALIA, reference.AUSTRALIA_BORDERS, puzzles.COLOURS[:3])
MAPS = [
    Cases("plain", random_cases(puzzles.a_map, plain=True), 8, 20),
    Cases(
        "any",
        random_cases(puzzles.a_map),
        12,
        40,
        [Named("Australia", AUSTRALIA), ([], [], ["red"])],
    ),
    Cases(
        "any", random_cases(puzzles.a_map, odd=True), 6, 20, [(["A", "B"], [("A", "B")], ["red"])]
    ),
]
GRIDS = [
    Cases("plain", random_cases(puzzles.a_grid, size=9, clues=0.3), 1, 1),
    Cases("any", random_cases(puzzles.a_grid, size=4), 8, 20, [([[0] * 4] * 4,)]),
    Cases("any", random_cases(puzzles.a_grid, size=4, misprint=True), 5, 15),
    Cases("any", examples=[Named("a blank page", ([[0] * 9] * 9,))]),
    Cases("bank", BANK_SEEDS.map(_bank_sudoku), 1, 4),
]
ROTAS = [
    Cases("plain", random_cases(puzzles.a_rota, plain=True), 8, 20),
    Cases(
        "any", random_cases(puzzles.a_rota), 12, 40, [Named("the week", (list(WEEK.values()), 2))]
    ),
    Cases("any", random_cases(puzzles.a_rota, odd=True), 6, 20, [([], 1), ([["Ada"], []], 1)]),
]

QUESTIONS = [
    trying(
        "is_consistent",
        [
            Cases("one neighbour", random_cases(_two_regions), 6, 14, examples.ONE_NEIGHBOUR),
            Cases(
                "several", random_cases(step_in, roomy, with_assignment), 12, 55, examples.SEVERAL
            ),
            Cases(
                "pairs",
                random_cases(step_in, mixed, partial(with_assignment, share=1), size=2),
                8,
                25,
            ),
            Cases("mixed", random_cases(step_in, mixed, with_assignment), 8, 35),
            Cases("odd", random_cases(step_in, odd, with_assignment), 8, 35, examples.FALSY_VALUE),
            from_bank(with_assignment),
        ],
        mistakes=mistakes.IS_CONSISTENT,
    ),
    searching(
        "backtracking_search", [*ANY_SEARCH, FOR_BACKTRACKING], mistakes=mistakes.BACKTRACKING
    ),
    trying(
        "forward_check",
        [
            Cases("fresh", random_cases(step_in, roomy, with_domains), 8, 25),
            Cases("midway", random_cases(step_in, roomy, partial(midway, spare=3)), 8, 30),
            Cases("star", random_cases(networks.star), 8, 30, examples.STAR),
            Cases(
                "tight",
                random_cases(step_in, colouring, midway, has_solution=False),
                5,
                20,
                examples.ONE_STEP,
            ),
            Cases("mixed", random_cases(step_in, mixed, midway), 6, 30),
            Cases("odd", random_cases(step_in, odd, midway), 6, 25),
            from_bank(with_domains),
        ],
        mistakes=mistakes.FORWARD_CHECK,
    ),
    Question(
        "fewest_remaining_values",
        [
            Cases("distinct", random_cases(networks.sized, sizes=range(2, 9)), 12, 60),
            Cases(
                "any sizes",
                random_cases(networks.sized, sizes=[0, 1, 2, 3, 12] * 3),
                12,
                65,
                examples.ANY_SIZES,
                examples.LONGEST,
            ),
            Cases(
                "odd", random_cases(networks.sized, sizes=[2, 3] * 4, names=networks.ODD), 10, 40
            ),
        ],
        key=_shortest,
        shrink=shrinking.fewer_lists,
        mistakes=mistakes.FEWEST,
    ),
    searching(
        "forward_checking_search",
        [*ANY_SEARCH, FOR_FORWARD_CHECKING],
        mistakes=mistakes.FORWARD_SEARCH,
    ),
    model("MapColouring", MAPS, puzzles.smaller_maps, drawing.draw_map, mistakes.IN_ANY_MODEL),
    model("Sudoku", GRIDS, puzzles.smaller_grids, drawing.draw_sudoku, mistakes.SUDOKU),
    model("ShiftSchedule", ROTAS, puzzles.smaller_rotas, drawing.draw_shifts, mistakes.SHIFTS),
]
