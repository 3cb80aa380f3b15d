"""SSS*: best-first search among MAX's partial strategies (Stockman, 1979)."""


def sss_star(game, state):
    # a node is the tuple of child numbers from the root
    states = {(): state}
    entries = [((), False, float("inf"))]  # (path, solved?, merit)
    move = None

    def make_child(path, i):
        s = states[path]
        states[path + (i,)] = game.result(s, game.actions(s)[i])
        return path + (i,)

    while True:
        entries.sort(key=lambda e: (-e[2], -len(e[0]), e[0]))
        path, solved, merit = entries.pop(0)
        s = states[path]
        if not solved:
            if game.is_terminal(s):
                entries.append((path, True, min(merit, game.utility(s))))
            elif game.to_move(s) == "MAX":
                for i in range(len(game.actions(s))):
                    entries.append((make_child(path, i), False, merit))
            else:
                entries.append((make_child(path, 0), False, merit))
            continue
        if path == ():
            return (merit, move)
        up = path[:-1]
        moves = game.actions(states[up])
        if game.to_move(states[up]) == "MIN":
            if path[-1] < len(moves) - 1:
                entries.append((make_child(up, path[-1] + 1), False, merit))
            else:
                entries.append((up, True, merit))
        else:
            entries = [e for e in entries if e[0][: len(up)] != up]
            entries.append((up, True, merit))
            if up == ():
                move = moves[path[0]]
