"""The tree that Monte Carlo tree search grows."""

from .game import MAX, MIN, Action, Game, State


class MCTSNode:
    """A state, and the record of the playouts that have passed through it.

    `mover` is the player who moved INTO this state: the one who is not to move in it.
    `wins` is counted for `mover`: 1 for each playout won, 1/2 for each drawn, 0 for each lost.
    `visits` is the number of playouts.
    `untried` lists the actions that have no child yet, in the game's order. It starts empty in a
    terminal state.

    Making a node does not change its parent.
    """

    def __init__(
        self, game: Game, state: State, parent: "MCTSNode | None" = None, action: Action = None
    ) -> None:
        self.state = state
        self.parent = parent
        self.action = action  # the move from the parent to here
        self.mover = MIN if game.to_move(state) == MAX else MAX
        self.untried: list[Action] = [] if game.is_terminal(state) else list(game.actions(state))
        self.children: list[MCTSNode] = []
        self.visits = 0
        self.wins = 0.0

    def __repr__(self) -> str:
        return f"<MCTSNode {self.state!r}: {self.wins:g}/{self.visits} for {self.mover}>"
