"""Grading with the hidden suites elsewhere: on Gradescope, and in a private repository."""
