"""What a student is told of each mistake that can be made both by hand and in a program."""

from typing import NamedTuple


class Wording(NamedTuple):
    """The bank shows `by_hand` and `rule`. An assignment shows `title`, `rule` and `question`."""

    title: str  # what a program with this mistake does
    by_hand: str  # what a student did on paper
    rule: str  # what is right
    question: str = ""  # where a programmer should look


WORDING = {
    # Search
    "bfs-lifo": Wording(
        "It expands states in depth-first order",
        "You took the newest node first.",
        "Breadth-first search takes the oldest node on the frontier first.",
    ),
    "dfs-fifo": Wording(
        "It expands states in breadth-first order",
        "You took the oldest node first.",
        "Depth-first search takes the newest node on the frontier first.",
    ),
    "dls-global-visited": Wording(
        "A state first met on a long route is not searched from a short one",
        "You skipped states that were visited on other paths.",
        "A second visit to a state may have more steps left than the first.",
        "Which states does your search refuse to enter?",
    ),
    "dls-limit-short": Wording(
        "It stops one level short",
        "You stopped one level early.",
        "The start is at depth 0, and the states at the limit are still tested for being a goal.",
    ),
    "dls-limit-long": Wording(
        "It searches one level too deep",
        "You went one level too deep.",
        "The start is at depth 0, and the states at the limit have no successors.",
    ),
    "dls-cutoff-as-failure": Wording(
        "It returns None in place of a cutoff",
        "You reported failure, but the search reached the limit.",
        "A cutoff means that a higher limit may help. Failure means that no limit will.",
    ),
    "ucs-goal-at-generation": Wording(
        "It accepts the first route that reaches a goal",
        "You stopped when the goal joined the frontier, not when it left.",
        "The first route to reach a goal need not be the cheapest.",
        "When can you be sure that no cheaper one will come?",
    ),
    "ucs-first-route-kept": Wording(
        "A cheaper route to a waiting state is not used",
        "You kept the first route to a state.",
        "A state that is already on the frontier can be reached again at a lower cost.",
        "What does your search do then?",
    ),
    "ucs-edge-cost-only": Wording(
        "Only the last step's cost affects the order",
        "You ordered by the last edge's cost.",
        "g is the cost of the whole path from the start.",
    ),
    "ucs-counts-steps": Wording(
        "It orders by the number of actions, not their cost",
        "You ordered by the number of steps.",
        "g is the sum of the costs of a path's actions.",
    ),
    "greedy-adds-g": Wording(
        "It expands states in the order of g + h",
        "You ordered by g + h.",
        "That is the order of A*. Greedy search looks at h alone.",
    ),
    "greedy-sums-h": Wording(
        "Earlier states' estimates affect the order",
        "You added h up along the path.",
        "Only the h of the last state of a path counts.",
    ),
    "astar-ignores-g": Wording(
        "It expands states in the order of h alone",
        "You ordered by h alone.",
        "That is the order of greedy search. A* orders by g + h.",
    ),
    "astar-ignores-h": Wording(
        "It expands states in the order of g alone",
        "You ordered by g alone.",
        "That is the order of uniform-cost search. A* orders by g + h.",
    ),
    "astar-h-accumulates": Wording(
        "Earlier states' estimates affect the order",
        "You added to the parent's f, not to its g.",
        "A priority has one estimate in it: that of the path's last state.",
        "Does any estimate get into your g?",
    ),
    "astar-no-reopen": Wording(
        "A cheaper route to an expanded state is not used",
        "You refused a state because it had been expanded.",
        "If h is not consistent, a cheaper route to a state can be found after its expansion.",
    ),
    "misplaced-counts-blank": Wording(
        "It counts the blank",
        "You counted the blank.",
        "The blank is not a tile. Counting it makes the estimate too high.",
    ),
    "manhattan-counts-blank": Wording(
        "It adds the blank's distance",
        "You added the blank's distance.",
        "The blank is not a tile. Counting it makes the estimate too high.",
    ),
    # Games
    "minimax-roles-swapped": Wording(
        "MAX takes the lowest value, or MIN the highest",
        "You swapped the players.",
        "Values are from MAX's side, so MAX takes the highest and MIN the lowest.",
        "Which player is to move?",
    ),
    "minimax-always-max": Wording(
        "Both players choose alike",
        "You chose in the same way on every level.",
        "MAX takes the highest value, and MIN the lowest.",
        "What tells your code whose turn it is?",
    ),
    "ab-no-pruning": Wording(
        "Nothing is pruned",
        "You never tightened the bounds.",
        "A cut needs bounds that get tighter after each child, reach the next child, and are tested.",
    ),
    "ab-root-window-reset": Wording(
        "One move at the root never helps to prune the next",
        "You began each of the root's children with new bounds.",
        "The best value that the root has so far is a bound for its later children.",
        "What bounds does your root give to its second child?",
    ),
    "ab-no-deep-cutoff": Wording(
        "It misses the cuts that need a bound from further up",
        "You compared each node with its parent only.",
        "A bound from any ancestor can cause a cut.",
        "Do both bounds go all the way down?",
    ),
    "ab-strict-cut": Wording(
        "It does not cut when alpha equals beta",
        "You went on when α = β.",
        "Equality is enough for a cut.",
    ),
    "ab-right-to-left": Wording(
        "It takes the children in another order",
        "You took the children from right to left.",
        "What is pruned depends on the order.",
        "Does your search keep the order that `game.actions` gives?",
    ),
    "ab-shared-bounds": Wording(
        "It prunes too much, as if a child's bounds were its parent's too",
        "You passed a child's bounds back up, which prunes too early.",
        "Bounds only go down the tree, and only values come up.",
    ),
    "sss-is-alphabeta": Wording(
        "It reads the leaves that alpha-beta reads",
        "You followed alpha-beta.",
        "SSS* does not finish one move before it looks at the next. It works on whichever strategy looks best.",
    ),
    "eval-depth-off-by-one": Wording(
        "It looks one ply too deep, or one ply too shallow",
        "You stopped on the wrong level.",
        "The move at the root is a ply too: at depth 1 the root's children are estimated.",
    ),
    "ucb-total-not-mean": Wording(
        "The score uses total wins",
        "You used the total of wins, not their mean, w/n.",
        "A child should not score more just for having been visited more.",
    ),
    "ucb-unvisited-mishandled": Wording(
        "A child with no visits does not score infinity",
        "You did not give the unvisited child the score ∞.",
        "The formula divides by the visits, so it has no value for 0 visits. Such a child must score above every other.",
    ),
    "mcts-one-perspective": Wording(
        "Wins are always counted for one player",
        "You counted every node's wins for MAX.",
        "Each player picks the move with the most wins. So a move's wins must be counted for the player who makes it.",
    ),
    "mcts-inverted-reward": Wording(
        "Wins go to the loser",
        "You counted the other player's wins.",
        "A move's wins belong to the player who made it, not to the one who moves next.",
    ),
    "mcts-leaf-only-backup": Wording(
        "Only the new node is updated",
        "You updated only the new node.",
        "A playout counts in every node on the path from the root.",
    ),
    # Markov decision processes
    "vi-maximises": Wording(
        "It picks the most expensive action",
        "You took the most expensive action.",
        "These are costs, so the best is the lowest.",
    ),
    "vi-unweighted": Wording(
        "It does not weight by the probabilities",
        "You gave all the outcomes the same weight.",
        "The weight of each outcome is its probability.",
    ),
    "likeliest-only": Wording(
        "It counts only the likeliest outcome",
        "You counted only the likeliest outcome.",
        "Every outcome counts, in proportion to its probability.",
    ),
    "next-cost-only": Wording(
        "It looks no further than the next step",
        "You compared the next step's cost alone.",
        "The value of the state that a step leads to counts too.",
    ),
    "vi-goal-not-pinned": Wording(
        "A goal is not worth 0",
        "You gave the goal the starting value.",
        "The process is over at a goal, so its value is always 0.",
        "Is that also true in your code of a goal that lists actions?",
    ),
    # Constraint satisfaction
    "csp-assumes-not-equal": Wording(
        "It takes every constraint to mean that two values differ",
        "You took every constraint to say that two values differ.",
        "That is true of a map, but a constraint can be any rule, such as x < y.",
        "Does your code ask `allows`?",
    ),
    "csp-constraint-reversed": Wording(
        "It gives each value to the wrong variable",
        "You read the inequalities the wrong way round.",
        "In a constraint such as x < y, it matters which variable has which value.",
        "In what order do you pass the four arguments of `allows`?",
    ),
    "csp-no-unassign": Wording(
        "A value that failed still blocks other variables",
        "You kept a value after it was undone.",
        "When the search backs out of a variable, that variable loses its value. It must not block any other variable after that.",
    ),
    "fc-no-wipeout-test": Wording(
        "It goes on when a variable has no value left",
        "You went on when a variable had no value left.",
        "After each assignment, delete the neighbours' values that conflict with it. Back up as soon as any domain is empty, without waiting for that variable's turn.",
    ),
    "fc-forgets-deletions": Wording(
        "Values that were already deleted come back",
        "You brought back values that had been deleted.",
        "A value stays deleted until the assignment that deleted it is undone.",
    ),
    "fc-propagates": Wording(
        "It prunes by constraints that do not involve `variable`",
        "You deleted too many values.",
        "Forward checking prunes only the neighbours of the variable just assigned. A variable with one value left deletes nothing until its own turn.",
    ),
}
