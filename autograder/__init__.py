"""Releases assignments and grades them. It knows nothing of any one topic."""
