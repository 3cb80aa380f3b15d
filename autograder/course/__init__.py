"""An instructor's private folder: its secret, its choices, its own assignments and kinds."""
