"""Grading on other services: Gradescope, GitHub workflows, git repositories and nbgrader."""
