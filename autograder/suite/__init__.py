"""Turns an assignment's folder into papers: its rubric, its pytest tests and its drawn cases."""
