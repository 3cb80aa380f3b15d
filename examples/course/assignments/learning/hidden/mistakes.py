from autograder.authoring import Mistake, variants

from ..solution.rewards import discounted_value_iteration, q_value


def undiscounted(mdp, epsilon):
    utilities = dict.fromkeys(mdp.states, 0)
    mdp.gamma = 1
    for _ in range(200):
        for state in filter(mdp.actions, mdp.states):
            utilities[state] = max(q_value(mdp, state, a, utilities) for a in mdp.actions(state))
    return utilities


def stopping_at(mdp, epsilon, factor):
    return discounted_value_iteration(mdp, factor * epsilon * mdp.gamma / (1 - mdp.gamma))


PLANNING = [
    Mistake(
        "no-discount",
        "A later reward counts as much as one now",
        "Where does gamma come into Q(s, a)?",
        [undiscounted],
    ),
    Mistake(
        "stops-early",
        "It stops before the utilities are close enough",
        "Many small changes can still add up. What must the largest change be below?",
        variants(stopping_at, factor=[1, 0.7]),
    ),
]
