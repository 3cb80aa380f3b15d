"""An assignment becomes prepared questions, each with its rubric, tests and cases."""
