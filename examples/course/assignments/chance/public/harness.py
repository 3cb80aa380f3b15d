from ..solution.game import TreeGame

BUDGET = 10_000  # the largest tree has a few dozen leaves


def play(function, tree, record):
    record.leaves_read = 0

    class Watched(TreeGame):
        def utility(self, state):
            record.leaves_read += 1
            if record.leaves_read > BUDGET:
                raise record.over_budget()
            return super().utility(state)

    return function(Watched(tree), ())
