"""Reads scanned scripts. Only `sources`, `alignment`, `ink` and `reading` need the `scan` extra."""
