"""The known mistakes that the bank and the bundled assignments share.

An explanation serves both a student who traces an algorithm by hand and one who programs it.
"""

EXPLANATIONS = {
    "bfs-lifo": "You took the newest node first. Breadth-first search takes the oldest.",
    "dfs-fifo": "You took the oldest node first. Depth-first search takes the newest.",
    "ucs-first-route-kept": "You kept the first route to a state when a cheaper one was found.",
    "ucs-edge-cost-only": "You ordered by the last edge's cost. g is the cost of the whole path.",
    "ucs-counts-steps": "You ordered by the number of steps, not by their cost.",
    "ucs-goal-at-generation": "You stopped when the goal joined the frontier, not when it left. "
    "The first route to reach a goal need not be the cheapest.",
    "greedy-adds-g": "You ordered by g + h, as A* does. Greedy search looks at h alone.",
    "greedy-sums-h": "You added h up along the path. Only the last state's h counts.",
    "astar-ignores-g": "You ordered by h alone, as greedy search does. A* uses g + h.",
    "astar-ignores-h": "You ordered by g alone, as uniform-cost search does. A* uses g + h.",
    "astar-h-accumulates": "You added to the parent's f. Add to its g: estimates are not costs.",
    "astar-no-reopen": "You refused a state because it had been expanded. If h is not consistent, "
    "a cheaper route to a state can be found after its expansion.",
    "dls-limit-short": "You stopped one level early. The start is at depth 0, and the nodes at "
    "the limit are still tested for being a goal.",
    "dls-limit-long": "You went one level too deep. The start is at depth 0, and the nodes at the "
    "limit have no successors.",
    "dls-global-visited": "You skipped states that were visited on other paths. Check only the "
    "current path, because a second visit may have more steps left.",
    "ids-visited-kept": "You skipped the states that an earlier pass visited. Each pass begins "
    "again from the start.",
    "minimax-roles-swapped": "You swapped the players: MAX takes the highest value and MIN the "
    "lowest.",
    "minimax-always-max": "You chose in the same way on every level, but MAX takes the highest "
    "value and MIN the lowest.",
    "ab-strict-cut": "You went on when α = β. Equality is enough for a cut.",
    "ab-no-deep-cutoff": "You compared each node with its parent only. Pass both bounds down: one "
    "from any ancestor can cause a cut.",
    "ab-root-window-reset": "You began each of the root's children with new bounds. Pass down the "
    "bound that the root has so far.",
    "ab-no-pruning": "You never tightened the bounds. MAX raises α and MIN lowers β after each "
    "child, and the next child gets the new bounds.",
    "ab-shared-bounds": "You passed a child's bounds back up, which prunes too early. Bounds only "
    "go down the tree, and only values come up.",
    "csp-assumes-not-equal": "You took every constraint to say that two values differ. That is "
    "true of a map, but a constraint can be any rule, such as x < y.",
    "csp-no-unassign": "When the search backs out of a variable, that variable loses its value. "
    "It must not block any other variable after that.",
    "fc-no-wipeout-test": "Back up as soon as any domain is empty. Do not wait until it is that "
    "variable's turn.",
    "fc-forgets-deletions": "A value stays deleted until the assignment that deleted it is undone.",
    "fc-in-name-only": "After each assignment, delete the neighbours' values that conflict with "
    "it.",
    "fc-propagates": "Forward checking prunes only the neighbours of the variable just assigned. "
    "A variable with one value left deletes nothing until its own turn.",
    "vi-maximises": "You took the most expensive action. These are costs, so the best is the "
    "lowest.",
    "vi-unweighted": "You gave all the outcomes the same weight. Weight each by its probability.",
    "likeliest-only": "You counted only the likeliest outcome. Every outcome counts, in "
    "proportion to its probability.",
    "next-cost-only": "You compared the next step's cost alone. Add the value of the state that "
    "it leads to.",
}


def explained(*slugs: str) -> dict[str, str]:
    """Return the explanations of these mistakes, by slug."""
    return {slug: EXPLANATIONS[slug] for slug in slugs}
