"""What goes into the kit: harnesses, checks and drawings. It holds no solver."""
