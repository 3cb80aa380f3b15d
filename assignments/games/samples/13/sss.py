def sss_star(game, state):
    raise NotImplementedError
