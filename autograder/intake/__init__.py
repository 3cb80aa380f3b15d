"""A download becomes each student's modules: platforms' names, rosters, archives, notebooks."""
