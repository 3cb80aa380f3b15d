import heapq


def sss_star(game, state):
    def state_at(path):
        s = state
        for i in path:
            s = game.result(s, game.actions(s)[i])
        return s

    def add(path, status, h):
        heapq.heappush(heap, (-h, -len(path), path, status))

    heap, move = [], None
    add((), "LIVE", float("inf"))
    while True:
        h, _, path, status = heapq.heappop(heap)
        h, s, up = -h, state_at(path), path[:-1]
        is_max = len(path) % 2 == 0
        if status == "LIVE":
            if game.is_terminal(s):
                add(path, "SOLVED", min(h, game.utility(s)))
            else:
                for i in range(len(game.actions(s)) if is_max else 1):
                    add(path + (i,), "LIVE", h)
        elif path == ():
            return h, move
        elif is_max:
            if path[-1] + 1 < len(game.actions(state_at(up))):
                add(up + (path[-1] + 1,), "LIVE", h)
            else:
                add(up, "SOLVED", h)
        else:
            heap = sorted(e for e in heap if e[2][: len(up)] != up)
            add(up, "SOLVED", h)
            move = game.actions(state)[path[0]]
