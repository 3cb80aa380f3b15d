"""Finds submissions that may be copies. It gives leads for a person, and never moves a mark."""
