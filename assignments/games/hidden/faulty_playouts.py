"""The Monte Carlo functions with one mistake each."""

from typing import Any

from problem_bank.mistakes.ucb1 import faulty_ucb1
from reference.games import MAX, Game, MCTSNode, mcts_expand
from reference.games.game import Action, Playout, State


def _credit(utility: float, player: str, mistake: str) -> float:
    if mistake in ("one perspective", "inverted"):
        player = MAX if mistake == "one perspective" or player != MAX else "MIN"
    own = utility if player == MAX else -utility
    if mistake in ("raw utility", "rescaled utility"):
        return own if mistake == "raw utility" else (1 + own) / 2
    if not own:
        wins = {"draw is loss": 0, "draw is win": 1, "draw is MAX's": player == MAX}
        return (wins | {"draw is MIN's": player != MAX}).get(mistake, 0.5)
    return float(own == 1 if mistake == "only one wins" else own > 0)


def flat(game: Game, state: State, count: int, playout: Playout, *, mistake: str) -> Any:
    rates, player = {}, game.to_move(state)
    for action in [] if game.is_terminal(state) else game.actions(state):
        child = game.result(state, action)
        wins = sum(_credit(playout(child), player, mistake) for _ in range(count))
        rates[action] = wins if mistake == "total" else wins / count
    return rates


def _best_child(node: MCTSNode, total: int, c: float, mistake: str) -> MCTSNode:
    def merit(child: MCTSNode) -> float:
        flipped = mistake == "flips for min" and child.mover != MAX
        wins = child.visits - child.wins if flipped else child.wins
        return faulty_ucb1(wins, child.visits, total, c, mistake=mistake)

    lowest = mistake == "lowest for min" and node.mover == MAX
    return (min if lowest else max)(node.children, key=merit)


def select(root: MCTSNode, c: float, *, mistake: str) -> MCTSNode:
    node = root
    while node.children and not node.untried:
        node = _best_child(node, (root if mistake == "root's visits" else node).visits, c, mistake)
    return node


def back_up(start: MCTSNode, utility: float, *, mistake: str) -> None:
    if mistake == "root's perspective":
        root = start
        while root.parent:
            root = root.parent
        utility, mistake = -utility if root.mover == MAX else utility, "one perspective"
    node: MCTSNode | None = start
    while node and (node.parent or mistake != "skips root"):
        node.visits += 1
        node.wins += _credit(utility, (start if mistake == "leaf's mover" else node).mover, mistake)
        node = None if mistake == "leaf only" else node.parent


def uct(
    game: Game,
    state: State,
    iterations: int,
    playout: Playout,
    c: float,
    *,
    mistake: str,
    by_rate: bool = False,
    backwards: bool = False,
) -> Action:
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations - (mistake == "one round short")):
        node = select(root, c, mistake=mistake)
        if backwards and not node.children:
            node.untried.reverse()
        node = mcts_expand(game, node)
        back_up(node, playout(node.state), mistake=mistake)
    if mistake == "final by ucb":
        return _best_child(root, root.visits, c, mistake).action
    return max(root.children, key=lambda n: n.wins / n.visits if by_rate else n.visits).action
