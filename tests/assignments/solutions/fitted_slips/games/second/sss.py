"""SSS* with a heap. A node is the tuple of child numbers that leads to it."""

import heapq


def sss_star(game, state):
    if game.is_terminal(state):
        return (game.utility(state), None)
    states = {(): state}
    heap = []

    def push(path, solved, merit):
        heapq.heappush(heap, (-merit, -len(path), path, solved))

    def push_child(path, k, merit):
        moves = game.actions(states[path])
        states[path + (k,)] = game.result(states[path], moves[k])
        push(path + (k,), False, merit)

    push((), False, float("inf"))
    while heap:
        negated, _, path, solved = heapq.heappop(heap)
        merit = -negated
        here = states[path]
        if not solved:
            if game.is_terminal(here):
                push(path, True, min(merit, game.utility(here)))
            elif len(path) % 2 == 0:
                for k in range(len(game.actions(here))):
                    push_child(path, k, merit)
            else:
                push_child(path, 0, merit)
            continue
        parent = path[:-1]
        if parent == ():
            return (merit, game.actions(state)[path[0]])
        if len(parent) % 2 == 1:
            sibling = path[-1] + 1
            if sibling == len(game.actions(states[parent])):
                push(parent, True, merit)
            else:
                push_child(parent, sibling, merit)
        else:
            heap[:] = [item for item in heap if item[2][:len(parent)] != parent]
            heapq.heapify(heap)
            push(parent, True, merit)
