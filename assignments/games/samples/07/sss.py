from .adversarial import alpha_beta


def sss_star(game, state):
    return alpha_beta(game, state)
