from hypothesis import strategies as st

from autograder.authoring import Cases, Named, Question, random_cases
from reference.mdp import TableMDP, value_iteration

from ..public.drawing import draw_life, draw_plan
from ..public.harness import live, plan
from ..solution.world import four_by_three
from .mistakes import PLANNING


def world(rng, size, loops=False):
    """Without loops, a state leads only to later ones. The last state is terminal."""
    states = "ABCDE"[: size + 1]

    def outcomes(place):
        chances = rng.choice([[1], [0.5, 0.5], [0.8, 0.2]])
        targets = states if loops else states[place + 1 :]
        return [(chance, rng.choice(targets), rng.randint(-9, 9)) for chance in chances]

    table = {states[n]: {a: outcomes(n) for a in "xy"[: rng.randint(1, 2)]} for n in range(size)}
    gamma = rng.choice([0.5, 0.8, 0.95])
    return table | {states[-1]: {}}, gamma, rng.choice([0.1, 0.001]) if loops else 1e-6


def true_utilities(case):
    """A discount is a chance that the process ends, so the parent's planner can find the key."""
    table, gamma, _ = case

    def as_costs(outcomes):
        ways = [(p * gamma, to, -reward) for p, to, reward in outcomes]
        return ways + [(p * (1 - gamma), "end", -reward) for p, _, reward in outcomes]

    costs = {s: {a: as_costs(outcomes) for a, outcomes in table[s].items()} for s in table}
    values = value_iteration(TableMDP(costs, ["end", *(s for s in table if not table[s])]), 1e-12)
    return {state: 0 - values[state] for state in table}


def life(rng, steps, choices=1, trials=1):
    """The states are 0, 1 and the terminal 2. The percepts ignore what the agent does."""
    actions = {0: list(range(choices)), 1: list(range(choices))[::-1], 2: []}
    visits = [s for _ in range(trials) for s in [*rng.choices([0, 1], k=rng.randint(1, steps)), 2]]
    percepts = [(state, rng.choice([-8, -4, -2, 2, 4, 8])) for state in visits]
    return actions, rng.choice([0.5, 1]), rng.randint(0, 2), percepts


def steps(**sizes):
    number, share = st.integers(-9, 9), st.sampled_from([0.5, 0.1, 0.9])
    return st.tuples(number, number, st.lists(number, **sizes), share, share)


GRID = Named("the 4 x 3 world", (four_by_three(0.9).table, 0.9, 0.001))
# A line is excused by `unless` only if it passes some case, so each such line has an easy one.
IDLE = {"A": {"x": [(1, "A", 0)]}}, 0.5, 0.1
FIRST_CHOICE = {0: [1, 0]}, 1, 0, [(0, 0)]
NO_REWARDS = {0: [0], 2: []}, 1, 0, [(0, 8), (2, 0), (0, 8), (2, 0)]

QUESTIONS = [
    Question(
        "discounted_value_iteration",
        [
            Cases("one step", random_cases(world, 1), public=8, hidden=30),
            Cases("chains", random_cases(world, 3), public=10, hidden=30),
            Cases("loops", random_cases(world, 3, loops=True), 10, 30, examples=[IDLE, GRID]),
        ],
        harness=plan,
        key=true_utilities,
        draw=draw_plan,
        mistakes=PLANNING,
    ),
    Question(
        "td_update",
        [
            Cases("ends", steps(max_size=0), public=8, hidden=30),
            Cases("continues", steps(min_size=1, max_size=3), public=8, hidden=30),
        ],
    ),
    Question(
        "QLearningAgent",
        [
            Cases("one step", random_cases(life, 1), public=5, hidden=20),
            Cases("one action", random_cases(life, 6), public=8, hidden=30),
            Cases("choices", random_cases(life, 12, choices=3), 10, 40, examples=[FIRST_CHOICE]),
            Cases("trials", random_cases(life, 3, trials=3), 8, 30, examples=[NO_REWARDS]),
        ],
        harness=live,
        draw=draw_life,
    ),
]
