"""True-or-false claims for the site alone. No exam or export asks any of them."""

from ..concepts.claim import Claim

CLAIMS = (
    Claim(
        "path-is-solution",
        "A path from the initial state is a solution only if it ends in a goal.",
        "Every path from the initial state is a solution.",
        "A path is any sequence of actions. A solution is one that ends in a goal.",
    ),
    Claim(
        "node-is-state",
        "A search tree can have several nodes for one state.",
        "A search tree has at most one node for each state.",
        "A node stands for a path, so a state that two paths reach has two nodes.",
    ),
    Claim(
        "limit-finds-shallowest",
        "Depth-limited search can return a solution that has more actions than the shortest.",
        "A solution found by depth-limited search has the fewest actions.",
        "With limit 3, it may reach a goal three steps down its first branch, and never try a "
        "second branch that has a goal one step down.",
    ),
    Claim(
        "greedy-counts-cost",
        "Greedy search orders its frontier by h alone.",
        "Greedy search orders its frontier by the path cost plus h.",
        "Greedy search ignores the cost so far. It is A* that orders by g + h.",
    ),
    Claim(
        "blank-is-a-tile",
        "On the 8-puzzle, a count of misplaced tiles that includes the blank can overestimate.",
        "On the 8-puzzle, a count of misplaced tiles that includes the blank is admissible.",
        "One move from the goal, a tile and the blank are both out of place: the count is 2.",
        subtle=True,
    ),
    Claim(
        "heuristic-doubled",
        "Half of an admissible heuristic that is never negative is admissible.",
        "Twice an admissible heuristic is admissible.",
        "Halving such an estimate never raises it. Doubling an exact estimate of 3 gives 6.",
        subtle=True,
    ),
    Claim(
        "costs-shifted",
        "Doubling the cost of every action leaves the cheapest paths the same.",
        "Adding 1 to the cost of every action leaves the cheapest paths the same.",
        "Doubling doubles every path's cost, but adding 1 costs long paths more. Three actions at "
        "1 each beat one at 4, and three at 2 each lose to one at 5.",
        subtle=True,
    ),
    Claim(
        "min-maximises",
        "With utilities given from MAX's side, a MIN node takes its children's lowest value.",
        "With utilities given from MAX's side, a MIN node takes its children's highest value.",
        "What MAX gains, MIN loses, so the lowest value is MIN's best.",
    ),
    Claim(
        "root-gets-best-leaf",
        "The minimax value of a MAX root can be less than the highest leaf.",
        "The minimax value of a MAX root is that of the highest leaf.",
        "MIN moves too. If one move leaves MIN a choice of 1 or 9, and the other of 2 or 3, the "
        "value is 2.",
    ),
    Claim(
        "first-leaf-pruned",
        "Going left to right from the root, alpha-beta always reads the leftmost leaf.",
        "Going left to right from the root, alpha-beta can prune the leftmost leaf.",
        "Until a leaf is read, alpha is −∞ and beta is ∞, so nothing can be cut.",
    ),
    Claim(
        "playout-stays-put",
        "Monte Carlo tree search counts a playout at each node from where it began up to the root.",
        "Monte Carlo tree search counts a playout only at the node where it began.",
        "Backpropagation updates the whole path, so that the next selection can use the result.",
    ),
    Claim(
        "leaves-squared",
        "Cubing the value of every leaf leaves minimax's best moves the same.",
        "Squaring the value of every leaf leaves minimax's best moves the same.",
        "Only the order of the values matters. Cubing keeps it, but squaring puts −3 above 2.",
        subtle=True,
    ),
    Claim(
        "cut-values-are-exact",
        "At a node where alpha-beta cuts off, the value that it returns may be only a bound.",
        "Alpha-beta finds the minimax value of every node that it visits.",
        "With alpha at 3, a MIN node with the leaves 2 and 1 stops at the 2, but is worth 1.",
        subtle=True,
    ),
    Claim(
        "actions-have-chances",
        "In an MDP, the probabilities of one action's outcomes in a state sum to 1.",
        "An MDP gives each action in a state a probability of being taken.",
        "The agent chooses the action. Chance decides only how it turns out.",
    ),
    Claim(
        "expected-is-possible",
        "A policy's expected cost can be an amount that no run ever costs.",
        "A policy's expected cost is the cost of at least one possible run.",
        "It is an average. Runs that cost 10 or 20, with equal chances, average 15.",
    ),
    Claim(
        "history-matters",
        "In an MDP, the chances of the next state depend only on the state and the action.",
        "In an MDP, the chances of the next state can depend on how this state was reached.",
        "This is the Markov property: whatever matters about the past is part of the state.",
    ),
    Claim(
        "only-one-retry",
        "Trying until it works, at 1 a try with an even chance each time, costs 2 on average.",
        "Trying until it works, at 1 a try with an even chance each time, costs 1.5 on average.",
        "A failure leads back to the same state, so V = 1 + V/2, and V = 2.",
        subtle=True,
    ),
    Claim(
        "policy-settles-last",
        "The policy read from value iteration can be the best one before the values settle.",
        "The policy read from value iteration cannot be the best one until the values settle.",
        "A policy needs only the right action to come out cheapest, and rough values can do that.",
        subtle=True,
    ),
    Claim(
        "complete-is-solution",
        "An assignment that gives every variable of a CSP a value need not be a solution.",
        "An assignment that gives every variable of a CSP a value is a solution.",
        "It must also break no constraint. Colouring two neighbours red gives each a value.",
    ),
    Claim(
        "fc-spreads",
        "After an assignment, forward checking deletes values of that variable's neighbours only.",
        "After an assignment, forward checking goes on to the neighbours of the neighbours.",
        "It looks only at the constraints on the variable just assigned.",
    ),
    Claim(
        "solution-is-unique",
        "A CSP can have several solutions, or none.",
        "A CSP has at most one solution.",
        "Two neighbours that may each be red or green can be coloured in two ways.",
    ),
    Claim(
        "odd-ring-in-two",
        "Two colours are enough for six regions in a ring, each bordering the two beside it.",
        "Two colours are enough for five regions in a ring, each bordering the two beside it.",
        "The colours must alternate, which brings the ring round to a clash if its size is odd.",
        subtle=True,
    ),
    Claim(
        "value-order-saves-failure",
        "If a CSP has no solution and its variables' order is fixed, backtracking makes as many "
        "assignments whatever the order of the values.",
        "If a CSP has no solution and its variables' order is fixed, a good order of the values "
        "can save backtracking some assignments.",
        "With no solution to stop at, every legal value is tried sooner or later.",
        subtle=True,
    ),
)
