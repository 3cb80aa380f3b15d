"""Markov decision processes with discounted rewards."""

from reference.mdp.problem import Action, State

Outcome = tuple[float, State, float]  # probability, next state, reward


class RewardMDP:
    """`table[state][action]` lists the outcomes. A terminal state has no actions."""

    def __init__(self, table: dict[State, dict[Action, list[Outcome]]], gamma: float) -> None:
        self.table = table
        self.gamma = gamma
        self.states = list(table)

    def actions(self, state: State) -> list[Action]:
        return list(self.table[state])

    def transitions(self, state: State, action: Action) -> list[Outcome]:
        return list(self.table[state][action])


def four_by_three(gamma: float) -> RewardMDP:
    """Return the textbook's grid. A move goes to each side one time in ten."""
    exits = {(4, 3): 1, (4, 2): -1}
    cells = [(x, y) for x in (1, 2, 3, 4) for y in (1, 2, 3) if (x, y) != (2, 2)]
    moves = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}

    def outcomes(cell: State, dx: int, dy: int) -> list[Outcome]:
        found = []
        for probability, right, up in [(0.8, dx, dy), (0.1, dy, dx), (0.1, -dy, -dx)]:
            target = (cell[0] + right, cell[1] + up)
            target = target if target in cells else cell
            found.append((probability, target, exits.get(target, -0.04)))
        return found

    table = {cell: {name: outcomes(cell, *move) for name, move in moves.items()} for cell in cells}
    return RewardMDP(table | {cell: {} for cell in exits}, gamma)
