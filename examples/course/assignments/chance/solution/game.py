"""A game with dice, written as a tree."""


class TreeGame:
    """A tree is a utility, or `(player, branches)` where each branch is `(weight, tree)`.

    Weights matter at chance nodes alone. A state is the path from the root, which is `()`.
    """

    def __init__(self, tree):
        self._tree = tree

    def is_terminal(self, state):
        return not isinstance(self._at(state), tuple)

    def utility(self, state):
        """The score of a terminal state, from MAX's side."""
        return self._at(state)

    def to_move(self, state):
        """One of "MAX", "MIN" and "CHANCE", in a state that is not terminal."""
        return self._at(state)[0]

    def actions(self, state):
        """The moves of MAX or MIN: at least one."""
        return list(range(len(self._at(state)[1])))

    def result(self, state, action):
        return (*state, action)

    def outcomes(self, state):
        """Each `(probability, next_state)` of a chance node."""
        weights = [weight for weight, _ in self._at(state)[1]]
        return [(weight / sum(weights), (*state, at)) for at, weight in enumerate(weights)]

    def _at(self, state):
        tree = self._tree
        for step in state:
            tree = tree[1][step][1]
        return tree
