"""The MDP kinds' keys, against policies listed and solved by elimination, and closed forms."""

from fractions import Fraction
from functools import cache

import pytest

from problem_bank.errors import TypingError
from problem_bank.generate import named, typed
from problem_bank.marking import mark
from problem_bank.mdp import KINDS
from problem_bank.proof import faults
from tests.problem_bank.proof import instances
from tests.reference.mdp.exact import optimal_costs

COMMUTE, DICE, POLICY, SWEEPS = KINDS


def fields(problem):
    return {cell.id: cell for cell in problem.fields}


def cheapest(costs):
    return {action for action in costs if costs[action] == min(costs.values())}


def costs_of(actions, value):
    return {a: sum(p * cost + p * value(to) for p, to, cost in ways) for a, ways in actions.items()}


def test_commute():
    for spec, problem in instances("commute"):
        bike, car_walk, drives, train_walk, chance, ride, wait = spec
        car = car_walk + sum(p * minutes for p, minutes in drives)
        train = train_walk + ride + wait * (1 / chance - 1)
        key = fields(problem)
        assert sum(p for p, _ in drives) == 1
        assert (Fraction(key["car"].key), Fraction(key["train"].key)) == (car, train)
        assert set(key["best"].accepted) == cheapest({"bike": bike, "car": car, "train": train})


def test_dice_game():
    for (quit_pay, stay_pay, faces, sides), problem in instances("dice-game"):
        worth, key = Fraction(stay_pay * sides, faces), fields(problem)
        assert Fraction(key["stay"].key) == worth
        assert Fraction(key["cost"].key) == -max(worth, quit_pay)
        assert set(key["best"].accepted) == cheapest({"quit": -quit_pay, "stay": -worth})


def check_policy(mdp, problem):
    truth, key = optimal_costs(mdp), fields(problem)
    for number, (state, actions) in enumerate(mdp.table.items(), 1):
        assert Fraction(key[f"value.{number}"].key) == truth[state]
        if len(actions) > 1:
            assert set(key[f"action.{number}"].accepted) == cheapest(costs_of(actions, truth.get))


def test_policy():
    for mdp, problem in instances("mdp-policy"):
        check_policy(mdp, problem)


def horizon(table, start):
    """Expectimax from the top down, which is what synchronous sweeps compute from the bottom."""

    @cache
    def value(state, steps):
        if state not in table:
            return 0
        if not steps:
            return start
        return min(costs_of(table[state], lambda to: value(to, steps - 1)).values())

    return value


def test_sweeps():
    for (mdp, start, sweeps), problem in instances("value-iteration"):
        value, key = horizon(mdp.table, start), fields(problem)
        last = {state: value(state, sweeps) for state in mdp.states}
        for number, (state, actions) in enumerate(mdp.table.items(), 1):
            for sweep in range(1, sweeps + 1):
                assert Fraction(key[f"sweep{sweep}.{number}"].key) == value(state, sweep)
            if len(actions) > 1:
                assert set(key[f"action.{number}"].accepted) == cheapest(
                    costs_of(actions, last.get)
                )


@pytest.mark.parametrize("train", ["37 1/3", "37,33", "37.3", "37", "112/3 minutes"])
def test_the_course_commute(train):
    problem = named(COMMUTE, "commute")
    assert mark(problem, {"car": "33", "train": train, "best": "Car"}).score == problem.points


def test_a_slip_in_the_commute_is_named_and_followed_through():
    marks = mark(named(COMMUTE, "commute"), {"car": "41", "train": "37", "best": "train"})
    assert marks.mistakes == ["vi-unweighted"]
    assert [field.verdict for field in marks.fields] == ["wrong", "right", "follow-through"]


def test_the_course_dice_game():
    problem = named(DICE, "dice-game")
    assert problem.answers() == {"stay": 12, "best": "stay", "cost": -12}
    assert mark(problem, {"cost": "12"}).mistakes == ["reward-as-cost"]
    marks = mark(problem, {"stay": "6", "best": "quit", "cost": "-10"})
    assert (marks.mistakes, marks.score) == (["chances-swapped"], 1)


CHAIN = "goal: G; start: 10; sweeps: 2\nB go: 1/2 G cost 2, 1/2 B cost 2\nA go: B cost 1"


def test_sweeps_in_place_are_named_and_a_slip_costs_one_cell():
    problem = typed(SWEEPS, CHAIN)
    assert mark(problem, {"values": "7 | 11; 5.5 | 8"}).score == problem.points
    assert mark(problem, {"values": "7 | 8; 5.5 | 6.5"}).mistakes == ["vi-in-place"]
    assert mark(problem, {"values": "6 | 11; 5 | 7"}).score == 0.75 * problem.points


@pytest.mark.parametrize(
    "text",
    [
        POLICY.syntax,
        'Goals: X "the end"\r\nstart go: .5 X reward 3, 1/2 start COST 1 # hm\nstart b: X cost 9',
        "goal: G; A x: G cost 2; A y: 0.5 G cost 1, 0.5 G cost 3; A idle: A cost 1",
        "goal: G; A x: 1/7 B cost -1, 6/7 G cost 99999; B y: 2/11 A cost 0, 9/11 B cost 1/3",
    ],
)
def test_typed_mdps(text):
    problem = typed(POLICY, text)
    check_policy(POLICY.read(text), problem)
    assert faults(problem) == faults(typed(SWEEPS, text)) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("goal: G\nA go: 0.5 G cost 1, 0.4 A cost 1", "Line 2, column 7: .* add up to 0.9"),
        ("goal: G\nA go: H cost 1", "Line 2, column 7: H has no action"),
        ("goal: G\nA go: G 3", "Line 2, column 9: expected cost or reward"),
        ("goal: G\nA go: 80 G cost 1", "at most 1"),
        ("goal: G\nA go: G cost 1\nA go: G cost 2", "Line 3.*already has"),
        ("goal: G\nA go: G cost 1\nB go: B cost 2", "Line 3.*no goal can be reached from B"),
        ("goal: G\nA go: G cost 1\nG go: A cost 2", "G is a goal"),
        ("goal: G\nA go: G cost 1\nA idle: A cost 0", "for ever"),
        ("goal: G\nA go: G cost 1\nA up: B reward 3\nB down: A cost 2", "for ever"),
        ("A go: G cost 1", "goal: G"),
        ("sweeps: 99", "1 to 6 sweeps"),
        ("".join(f"S{i} go: G cost 1\n" for i in range(9)), "Line 9.*at most 8 states"),
    ],
)
def test_a_typing_error_is_pointed_to(text, message):
    with pytest.raises(TypingError, match=message):
        typed(POLICY, text)
