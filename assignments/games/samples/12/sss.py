class Node:
    def __init__(self, state, parent, path, merit):
        self.state, self.parent, self.path, self.merit = state, parent, path, merit
        self.solved = False

    def stale(self):
        return self.parent is not None and (self.parent.solved or self.parent.stale())


def sss_star(game, state):
    def child(node, i, merit):
        after = game.result(node.state, game.actions(node.state)[i])
        return Node(after, node, node.path + [i], merit)

    todo, move = [Node(state, None, [], float("inf"))], None
    while True:
        todo.sort(key=lambda n: (-n.merit, -len(n.path), n.path))
        node = todo.pop(0)
        up, mine = node.parent, game.to_move(node.state) == "MAX"
        if node.stale():
            continue
        if not node.solved and game.is_terminal(node.state):
            node.solved, node.merit = True, min(node.merit, game.utility(node.state))
            todo.append(node)
        elif not node.solved:
            width = len(game.actions(node.state)) if mine else 1
            todo += [child(node, i, node.merit) for i in range(width)]
        elif up is None:
            return node.merit, move
        elif mine and node.path[-1] + 1 < len(game.actions(up.state)):
            todo.append(child(up, node.path[-1] + 1, node.merit))
        else:
            up.solved, up.merit = True, node.merit
            todo.append(up)
            move = game.actions(state)[node.path[0]]
