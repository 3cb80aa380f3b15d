"""Turns an assignment's folder into questions: its rubric, its pytest tests and its drawn cases."""
