"""The assignment on constraint satisfaction."""
