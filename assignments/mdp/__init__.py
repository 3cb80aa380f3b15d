"""The assignment on Markov decision processes."""
