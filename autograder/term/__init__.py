"""What staff add to the tests' marks: deadlines, their own rubric lines, overrides, comments."""
