"""Mistakes that resemble a known one, or that are hard to expose, get the marks and names due."""

import inspect

import pytest

from benchmarks.verdicts import LEARNERS, learners
from reference.games import monte_carlo
from tests.assignments.verdicts import edited, losses

ASTAR = next(
    each.source
    for each in learners("search", LEARNERS / "fitted")
    if each.name.endswith(".heap_best_g")
)
MCTS = inspect.getsource(monte_carlo)
DEPTH_FIRST = """
def depth_first_search(problem):
    plan, seen = [], set()
    def visit(state):
        seen.add(state)
        if problem.is_goal(state):
            return True
        for move in problem.actions(state):
            plan.append(move)
            if problem.result(state, move) not in seen and visit(problem.result(state, move)):
                return True
            plan.pop()
    return plan if visit(problem.initial) else None
"""
GAMES = """
def search(game, state, depth, score, a=-1e999, b=1e999):
    if game.is_terminal(state):
        return game.utility(state), None
    if (estimate := score(state, depth)) is not None:
        return estimate, None
    best = None
    for action in game.actions(state):
        value = search(game, game.result(state, action), depth - 1, score, a, b)[0]
        if game.to_move(state) == "MAX":
            best = (value, action) if not best or value > best[0] else best
            if value >= b:
                break
            a = max(a, value)
        else:
            best = (value, action) if not best or value < best[0] else best
            if value <= a:
                break
            b = min(b, value)
    return best

def alpha_beta(game, state):
    return search(game, state, 0, lambda state, depth: None)

def iterative_deepening_move(game, state, seconds, evaluate, clock):
    end, nodes, estimated = clock() + seconds, 0, True
    def score(state, depth):
        nonlocal nodes, estimated
        nodes += 1
        if nodes % 1 == 0 and clock() > end:
            raise TimeoutError
        estimated |= not depth
        return None if depth else evaluate(state)
    move, depth = None if game.is_terminal(state) else game.actions(state)[0], 0
    while estimated:
        estimated, depth = False, depth + 1
        try:
            move = search(game, state, depth, score)[1]
        except TimeoutError:
            break
    return move
"""


def case(assignment, *values):
    return pytest.param(assignment, *values, marks=pytest.mark.xdist_group(assignment))


@pytest.mark.parametrize(
    ("assignment", "question", "source", "change", "true_names"),
    [
        case("search", "astar_search", ASTAR, ("new_g + h(child)", "g + h(child)"), []),
        case("search", "astar_search", ASTAR, ("+ h(child)", "+ 2 * h(child)"), []),
        case("search", "depth_first_search", DEPTH_FIRST, ("pop()", "remove(move)"), []),
        case("games", "alpha_beta", GAMES, ("value <= a", "value >= a"), ["ab-cuts-at-once"]),
        case("games", "alpha_beta", GAMES, ("score, a, b)", "score, b, a)"), ["ab-cuts-at-once"]),
        case("games", "mcts", MCTS, ("range(iter", "range(1, iter"), ["mcts-wrong-count"]),
        case("games", "mcts", MCTS, ("node.visits, c)", "root.visits, c)"), []),
    ],
    ids=lambda value: "" if "\n" in value else str(value),
)  # fmt: skip
def test_it_loses_marks_and_gets_no_untrue_name(
    mark_source, assignment, question, source, change, true_names
):
    assert losses(mark_source(assignment, question, source)) == {}
    lost = losses(mark_source(assignment, question, edited(source, *change)))
    assert lost
    assert set(lost.values()) <= {None, *true_names}


@pytest.mark.xdist_group("games")
def test_a_move_that_seldom_looks_at_the_clock_loses_only_the_lines_about_time(mark_source):
    assert losses(mark_source("games", "iterative_deepening_move", GAMES)) == {}
    seldom = edited(GAMES, "nodes % 1 ", "nodes % 1024 ")
    lost = losses(mark_source("games", "iterative_deepening_move", seldom))
    assert "prompt" in lost
    assert lost.keys() <= {"deepest", "prompt"}
    assert set(lost.values()) <= {None, "timed-overruns", "timed-clock-ignored"}


@pytest.mark.xdist_group("search")
def test_the_first_case_shown_has_ordinary_roads(mark_source):
    result = mark_source("search", "astar_search", edited(ASTAR, "new_g + h(child)", "h(child)"))
    for line in result.lines:
        text = line.counterexample.drawing.text if line.counterexample else ""
        assert "'" not in text
        assert "e-0" not in text
