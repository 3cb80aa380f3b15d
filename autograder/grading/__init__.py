"""Grades one submission, or a class of them."""
