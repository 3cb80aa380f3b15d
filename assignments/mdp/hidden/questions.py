"""Which cases each question meets. Tests choose among them by the names of their groups."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hypothesis import strategies as st

from autograder.authoring import Cases, Named, Question, random_cases
from problem_bank.generate import sample_instance
from problem_bank.kind import Kind
from problem_bank.mdp.commute import CommuteChoice
from problem_bank.mdp.dice import DiceChoice
from problem_bank.mdp.policy import BestPolicy

from ..public import drawing, harness
from . import examples, keys, mistakes, shrinking, tables


def from_bank(kind: Kind[Any], as_case: Callable[[Any], Any]) -> st.SearchStrategy[Named]:
    def problem(seed: int) -> Named:
        return Named(f"the bank's {kind.name}, seed {seed}", as_case(sample_instance(kind, seed)))

    return st.integers(0, 99_999).map(problem)


def _journey(rng: Random) -> tuple[Any, ...]:
    chances = rng.choice([(1.0,), *tables.SPLITS, (0.25,) * 4])
    drives = [(chance, rng.randrange(10, 80, 10)) for chance in chances]
    chance = rng.choice([0.25, 0.5, 0.6, 0.75, 0.8, 0.9, 0.95, 1.0])
    walk, station, wait = (rng.randint(0, 16) / 2 for _ in range(3))
    return rng.randint(10, 90), walk, drives, station, chance, rng.randint(5, 60), wait


def _stakes(rng: Random) -> tuple[Any, ...]:
    sides = rng.choice([2, 4, 6, 6, 8, 10, 12, 20])
    return rng.randint(0, 40), rng.randint(0, 24) / 2, rng.randint(sides // 5 or 1, sides), sides


def _bank_journey(spec: Any) -> tuple[Any, ...]:
    drives = [(float(chance), minutes) for chance, minutes in spec.drives]
    return tuple(spec._replace(drives=drives, train_chance=float(spec.train_chance)))


# A runaway ends its group, so the costly cases share one with a loop whose budget is soon spent.
PLANNING = [
    Cases("sure step", random_cases(tables.sure_steps), 6, 20, examples.SURE_STEP),
    Cases("gamble", random_cases(tables.gambles), 8, 35, examples.GAMBLE),
    Cases(
        "any costs", random_cases(tables.sure_steps, costs=tables.ANY), 6, 20, examples.ANY_COSTS
    ),
    Cases("goals", random_cases(tables.busy_goals), 3, 8, examples.GOALS),
    Cases("chains", random_cases(tables.network), 8, 25, examples.CHAINS),
    Cases("loops", random_cases(tables.network, loops=True), 8, 25, examples.LOOPS),
    Cases(
        "loops",
        random_cases(tables.network, loops=True, costs=tables.SIGNED),
        5,
        20,
        [examples.LAKE],
    ),
    Cases(
        "odd", random_cases(tables.odd_network), 6, 16, [tables.renamed(Random(0), examples.STEP)]
    ),
    Cases("bank", from_bank(BestPolicy(), examples.tabulated), 1, 4, examples.LOOPS[:1]),
    Cases(
        "loops",
        random_cases(tables.network, size=25, loops=True),
        hidden=1,
        hidden_examples=[examples.LONG_CORRIDOR],
    ),
    Cases("loops", examples=[examples.SLOW]),
]
TOLERANCES = Cases(
    "tolerance", random_cases(tables.ring), 2, 4, hidden_examples=examples.TOLERANCES
)
GUESSES = Cases(
    "guesses",
    random_cases(lambda rng: tables.guessed(rng, tables.network(rng))),
    8,
    30,
    examples.HIGH_GUESSES,
)
ACTIONS = [
    Cases("one cost", random_cases(tables.one_action), 15, 60),
    Cases("own costs", random_cases(tables.one_action, costs=tables.ANY), 10, 50),
    Cases("twice", random_cases(tables.one_action, repeats=True), 6, 20),
    Cases("twice", random_cases(tables.one_action, costs=tables.SMALL, repeats=True), 6, 20),
    Cases("odd", random_cases(lambda rng: tables.renamed(rng, tables.one_action(rng))), 6, 25),
]

on_tables = partial(Question, size=shrinking.size, shrink=shrinking.smaller_mdps)
model = partial(
    Question, harness=harness.chart, size=shrinking.strangeness, draw=drawing.draw_model
)

QUESTIONS = [
    on_tables(
        "expected_cost",
        ACTIONS,
        harness=harness.cost_action,
        prepare=keys.for_cost,
        key=keys.cost_key,
        draw=drawing.draw_cost,
        mistakes=mistakes.EXPECTED_COST,
    ),
    on_tables(
        "value_iteration",
        [*PLANNING, TOLERANCES],
        harness=harness.iterate,
        prepare=keys.for_values,
        key=keys.values_key,
        draw=drawing.draw_values,
        mistakes=mistakes.VALUE_ITERATION,
    ),
    on_tables(
        "best_policy",
        [*PLANNING, GUESSES],
        harness=harness.choose,
        prepare=keys.for_policy,
        key=keys.policy_key,
        draw=drawing.draw_policy,
        mistakes=mistakes.BEST_POLICY,
    ),
    model(
        "Commute",
        [
            Cases(
                "journeys",
                random_cases(_journey),
                25,
                170,
                [Named("the handout's", shrinking.COMMUTE)],
            ),
            Cases("bank", from_bank(CommuteChoice(), _bank_journey), 1, 5),
        ],
        key=keys.commute_key,
        shrink=shrinking.plainer_commutes,
        mistakes=mistakes.COMMUTE,
    ),
    model(
        "DiceGame",
        [
            Cases(
                "games", random_cases(_stakes), 25, 170, [Named("the handout's", shrinking.DICE)]
            ),
            Cases("games", examples=[(10, 4, 6, 6), (0, 0, 1, 1), (10, 4, 1, 20)]),
            Cases("bank", from_bank(DiceChoice(), tuple), 1, 5),
        ],
        key=keys.dice_key,
        shrink=shrinking.plainer_games,
        mistakes=mistakes.DICE_GAME,
    ),
]
