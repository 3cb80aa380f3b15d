"""Value iteration against exact solutions, and the course's two decisions."""

from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from reference.mdp import (
    Commute,
    DiceGame,
    FrozenLake,
    TableMDP,
    best_policy,
    expected_cost,
    value_iteration,
)
from reference.mdp.planning import sweeps
from tests.reference.mdp.exact import optimal_costs, policies, policy_cost

NAMES = ["goal", 0, "", (), None]


@st.composite
def tables(draw, rewards=False):
    """Each state's first action may lead nearer the goal. With rewards, all its actions may."""
    size = draw(st.integers(2, len(NAMES)))
    cost = st.integers(-9 if rewards else 1, 9)
    table = {}
    for state in range(1, size):
        table[NAMES[state]] = actions = {}
        for action in range(draw(st.integers(1, 3))):
            targets = draw(st.lists(st.integers(0, size - 1), min_size=1, max_size=3))
            if rewards or action == 0:
                targets[0] %= state
            weights = [draw(st.integers(1, 3)) for _ in targets]
            actions[action] = [
                (weight / sum(weights), NAMES[target], draw(cost))
                for weight, target in zip(weights, targets, strict=True)
            ]
    return table


@given(tables() | tables(rewards=True))
def test_values_and_policy_match_the_best_of_all_policies(table):
    mdp = TableMDP(table, ["goal"])
    truth = optimal_costs(mdp)
    values = value_iteration(mdp, 1e-9)
    assert values == approx({state: float(cost) for state, cost in truth.items()}, abs=1e-5)
    assert policy_cost(mdp, best_policy(mdp, values)) == truth


@given(tables(rewards=True), st.sampled_from([1, 0.01]))
def test_the_error_is_at_most_the_tolerance_for_each_expected_step(table, tolerance):
    mdp = TableMDP(table, ["goal"])
    steps = max(max(policy_cost(mdp, policy, per_step=1).values()) for policy in policies(mdp))
    truth = optimal_costs(mdp)
    for state, value in value_iteration(mdp, tolerance).items():
        assert abs(value - truth[state]) <= tolerance * steps


def test_sweeps_are_synchronous_and_exact_in_fractions():
    half = Fraction(1, 2)
    mdp = TableMDP({"B": {"x": [(half, "G", 1), (half, "B", 2)]}, "A": {"x": [(1, "B", 1)]}}, "G")
    assert [list(values.values()) for values in islice(sweeps(mdp, 10), 3)] == [
        [10, 10, 0],
        [Fraction(13, 2), 11, 0],
        [Fraction(19, 4), Fraction(15, 2), 0],
    ]


def test_a_goal_stays_at_zero_whatever_actions_it_lists():
    mdp = TableMDP({"A": {"go": [(1, "G", 2)]}, "G": {"idle": [(1, "G", 5)]}}, "G")
    values = value_iteration(mdp, 1e-9)
    assert (values, best_policy(mdp, values)) == ({"A": 2, "G": 0}, {"A": "go"})


def test_slow_convergence_from_below():
    mdp = TableMDP({"A": {"try": [(0.01, "G", 50), (0.99, "A", 50)]}}, "G")
    assert value_iteration(mdp, 1e-6)["A"] == approx(5000, abs=1e-4)


def first_choices(mdp):
    values = value_iteration(mdp, 1e-10)
    costs = {a: expected_cost(mdp, mdp.initial, a, values) for a in mdp.actions(mdp.initial)}
    return costs, best_policy(mdp, values)[mdp.initial]


def test_the_commute():
    assert first_choices(Commute()) == (approx({"car": 33, "train": 37 + 1 / 3, "bike": 45}), "car")


def test_the_dice_game():
    assert first_choices(DiceGame()) == (approx({"quit": -10, "stay": -12}), "stay")


@given(st.lists(st.integers(0, 60), min_size=7, max_size=7), st.integers(1, 10))
def test_any_commute_matches_its_closed_form(minutes, tenths):
    bike, car_walk, quick, slow, train_walk, ride, wait = minutes
    chance = tenths / 10
    mdp = Commute(bike, car_walk, [(0.75, quick), (0.25, slow)], train_walk, chance, ride, wait)
    assert first_choices(mdp)[0] == approx(
        {
            "bike": bike,
            "car": car_walk + (3 * quick + slow) / 4,
            "train": train_walk + ride + wait * (1 - chance) / chance,
        },
        abs=1e-6,
    )


@given(st.integers(0, 30), st.integers(0, 9), st.integers(1, 6), st.integers(6, 12))
def test_any_dice_game_matches_its_closed_form(quit_pay, stay_pay, faces, sides):
    values = value_iteration(DiceGame(quit_pay, stay_pay, faces, sides), 1e-10)
    assert values["playing"] == approx(-max(quit_pay, stay_pay * sides / faces), abs=1e-6)


@pytest.mark.parametrize("slip", [0, 0.2, 1])
def test_the_lake_matches_its_exact_solution(slip):
    lake = FrozenLake(["S.#", "O.G"], slip)
    truth = {state: float(cost) for state, cost in optimal_costs(lake).items()}
    assert value_iteration(lake, 1e-10) == approx(truth)
    assert slip or truth[lake.initial] == 3
