"""Assignments in an nbgrader course: `source` sets one, and `gradebook` marks it."""
