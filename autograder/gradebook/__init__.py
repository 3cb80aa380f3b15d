"""A whole class, from its download to its published marks. Start at `run.py`."""
