"""The Monte Carlo functions with one fault each."""

import math
from typing import Any

from reference.games import MAX, Game, MCTSNode, mcts_expand
from reference.games.game import Action, Playout, State


def _credit(utility: float, player: str, fault: str) -> float:
    if fault in ("one perspective", "inverted"):
        player = MAX if fault == "one perspective" or player != MAX else "MIN"
    own = utility if player == MAX else -utility
    if fault in ("raw utility", "rescaled utility"):
        return own if fault == "raw utility" else (1 + own) / 2
    if not own:
        return {"draw is loss": 0, "draw is win": 1}.get(fault, 0.5)
    return float(own == 1 if fault == "only one wins" else own > 0)


def flat(game: Game, state: State, count: int, playout: Playout, *, fault: str) -> Any:
    rates, player = {}, game.to_move(state)
    for action in [] if game.is_terminal(state) else game.actions(state):
        child = game.result(state, action)
        wins = sum(_credit(playout(child), player, fault) for _ in range(count))
        rates[action] = wins if fault == "total" else wins / count
    return rates


def score(wins: float, visits: int, parent_visits: int, c: float, *, fault: str) -> float:
    if not visits:
        return 0 if fault == "unvisited zero" else 1 / visits if fault == "divides" else math.inf
    log = math.log(parent_visits)
    bonus = {
        "no log": c * math.sqrt(parent_visits / visits),
        "no root": c * log / visits,
        "two inside": c * math.sqrt(2 * log / visits),
        "c inside": math.sqrt(c * log / visits),
        "base 2": c * math.sqrt(log / math.log(2) / visits),
        "base 10": c * math.sqrt(log / math.log(10) / visits),
        "outside root": c * math.sqrt(log) / visits,
        "log of ratio": c * math.sqrt(math.log(parent_visits / visits)),
        "no bonus": 0,
    }.get(fault, c * math.sqrt(log / visits))
    return (wins if fault == "total" else wins / visits) + bonus


def _best_child(node: MCTSNode, total: int, c: float, fault: str) -> MCTSNode:
    def merit(child: MCTSNode) -> float:
        flipped = fault == "flips for min" and child.mover != MAX
        wins = child.visits - child.wins if flipped else child.wins
        return score(wins, child.visits, total, c, fault=fault)

    return max(node.children, key=merit)


def select(root: MCTSNode, c: float, *, fault: str) -> MCTSNode:
    node, c = root, math.sqrt(2) if fault == "own c" else c
    while node.children and not node.untried:
        node = _best_child(node, (root if fault == "root's visits" else node).visits, c, fault)
    return node


def back_up(start: MCTSNode, utility: float, *, fault: str) -> None:
    node: MCTSNode | None = start
    while node and (node.parent or fault != "skips root"):
        node.visits += 1
        node.wins += _credit(utility, (start if fault == "leaf's mover" else node).mover, fault)
        node = None if fault == "leaf only" else node.parent


def uct(
    game: Game,
    state: State,
    iterations: int,
    playout: Playout,
    c: float,
    *,
    fault: str,
    by_rate: bool = False,
    backwards: bool = False,
) -> Action:
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations):
        node = select(root, c, fault=fault)
        if backwards and not node.children:
            node.untried.reverse()
        node = mcts_expand(game, node)
        back_up(node, playout(node.state), fault=fault)
    if fault == "final by ucb":
        return _best_child(root, root.visits, c, fault).action
    return max(root.children, key=lambda n: n.wins / n.visits if by_rate else n.visits).action
