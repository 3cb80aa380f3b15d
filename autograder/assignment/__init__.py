"""An assignment as its author wrote it: its settings, and the package that students get."""
