"""Faulty variants of the searches, in each style that makes a mistake behave differently."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import Any

from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from reference.games import MAX, Game
from reference.games.game import Action, Clock, Decision, Evaluation, State

INF = math.inf


def small_infinity(game: Game, root: State, *limit: Any, infinity: int) -> Decision:
    value, action = faulty_alpha_beta(game, root, *limit, mistake="")
    return max(-infinity, min(value, infinity)), action


def negamax(
    game: Game,
    root: State,
    depth: float = INF,
    evaluate: Any = None,
    *,
    mistake: str,
    prunes: bool = True,
    hard: str = "",
    root_loop: bool = False,
    trusts: tuple[str, ...] = ("upper", "lower"),
) -> Decision:
    """Run negamax. `trusts` are the kinds of bound that a faulty cache takes for values.

    `hard` is as in `faulty_alpha_beta`. With `root_loop`, the root has a loop of its own, which
    passes down the right bounds.
    """
    cache: dict[Any, Decision] = {}

    def search(state: State, alpha: float, beta: float, left: float) -> Decision:
        sign = 1 if game.to_move(state) == MAX else -1
        if game.is_terminal(state):
            return game.utility(state) * (1 if mistake == "leaves unsigned" else sign), None
        if left <= 0:
            return evaluate(state) * (1 if mistake == "estimates unsigned" else sign), None
        if (state, left) in cache:
            return cache[state, left]
        best: Decision = (alpha if hard else -INF, None)
        floor = alpha
        for action in game.actions(state):
            unswapped = mistake == "window not swapped" and not (root_loop and state == root)
            window = (-alpha, -beta) if unswapped else (-beta, -alpha)
            value = search(game.result(state, action), *window, left - 1)[0]
            value = value if mistake == "no negation" else -value
            best = (value, action) if value > best[0] else best
            if mistake == "stops at one" and best[0] == 1:
                break
            if prunes and (alpha := max(alpha, value)) >= beta:
                best = (beta, action) if hard == "always" and value >= beta else best
                break
        kind = "upper" if best[0] <= floor else "lower" if best[0] >= beta else "exact"
        if mistake == "bound cached" and kind in ("exact", *trusts):
            cache[state, left] = best
        return best

    value, action = search(root, -INF, INF, depth)
    return value if game.to_move(root) == MAX or mistake == "mover's value" else -value, action


def best_first(game: Game, root: State, *, mistake: str, style: str = "") -> Decision:
    """Run SSS* with one mistake.

    An entry has a merit, a route from the root, whether it is solved, and its age.
    """
    states, ages, replies = {(): root}, count(), Counter[Any]()
    waiting: list[Any] = [(INF, (), False, 0)]
    rank: Callable[[Any], Any] = {
        "lowest first": lambda e: (e[0], -len(e[1]), e[1]),
        "oldest first": lambda e: (-e[0], e[3]),
        "newest first": lambda e: (-e[0], -e[3]),
        "shallowest first": lambda e: (-e[0], len(e[1]), e[1]),
    }.get(mistake, lambda e: (-e[0], -len(e[1]), e[1]))

    def push(merit: float, route: Any, solved: bool) -> None:
        if next(ages) > 10_000:
            raise RecursionError  # a student's would meet the time limit
        if route not in states:
            parent = states[route[:-1]]
            states[route] = game.result(parent, game.actions(parent)[route[-1]])
        waiting.append((merit, route, solved, next(ages)))

    def line_to(route: Any) -> list[State]:
        return [states[route[:length]] for length in range(len(route) + 1)]

    action = None
    while True:
        waiting.remove(taken := min(waiting, key=rank))
        merit, route, solved, _ = taken
        parent, at_max = route[:-1], (len(route) % 2 == 0) != (mistake == "swapped")
        if solved and not route:
            return merit, action
        if solved and not parent and style == "ends at a move":
            return merit, game.actions(root)[route[-1]]
        if solved:
            replies[parent] += 1
            sibling = replies[parent] if style == "counts replies" else route[-1] + 1
        if not solved and game.is_terminal(states[route]):
            utility = game.utility(states[route])
            push(utility if mistake == "no clamp" else min(merit, utility), route, True)
        elif not solved:
            for place in range(len(game.actions(states[route])) if at_max else 1):
                push(merit, (*route, place), False)
        elif at_max and mistake != "first child" and sibling < len(game.actions(states[parent])):
            push(merit, (*parent, sibling), False)
        else:
            if not at_max and mistake == "shallow purge":
                waiting[:] = [entry for entry in waiting if entry[1][:-1] != parent]
            elif not at_max and mistake == "purge by state":
                waiting[:] = [e for e in waiting if states[parent] not in line_to(e[1])]
            elif not at_max and mistake != "no purge":
                waiting[:] = [entry for entry in waiting if entry[1][: len(parent)] != parent]
            push(merit, parent, True)
            action = action if parent else game.actions(root)[route[-1]]


def timed(
    game: Game,
    root: State,
    seconds: float,
    evaluate: Evaluation,
    clock: Clock,
    *,
    mistake: str,
    on_timeout: str = "best so far",
    hard: bool = False,
) -> Action:
    """Run iterative deepening against the clock, with one mistake."""
    if game.is_terminal(root):
        return None
    deadline = seconds if mistake == "clock from zero" else clock() + seconds
    estimates = count()

    def search(state: State, alpha: float, beta: float, left: int) -> Decision:
        if game.is_terminal(state) and (left or mistake != "limit first"):
            return game.utility(state), None
        if on_timeout == "zero" and clock() > deadline:
            return 0, None
        if not left or (on_timeout == "estimate" and clock() > deadline):
            next(estimates)
            return evaluate(state), None
        maximiser = game.to_move(root) if mistake == "max starts" else MAX
        sign = 1 if game.to_move(state) == maximiser else -1
        best, best_action = (alpha if sign > 0 else beta) if hard else -sign * INF, None
        for action in game.actions(state):
            if alpha >= beta or (on_timeout == "best so far" and clock() > deadline):
                break
            value = search(game.result(state, action), alpha, beta, left - 1)[0]
            if sign * value > sign * best or (mistake == "tie from bound" and value == best):
                best, best_action = value, action
            alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
        return best, best_action

    move, step = game.actions(root)[0], 2 if mistake == "skips depths" else 1
    for depth in count(step, step):
        before = next(estimates)
        found = search(root, -INF, INF, depth)[1]
        late = clock() > deadline
        if found is not None and (not late or mistake == "uses unfinished"):
            move = found
        if late or next(estimates) == before + 1:
            break
    return move
