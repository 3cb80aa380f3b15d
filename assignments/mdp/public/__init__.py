"""What goes into the kit. Nothing here solves an MDP."""
