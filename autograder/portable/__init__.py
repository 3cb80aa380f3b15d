"""The part of the grader that is copied into student kits.

It imports only the standard library (and pytest, in `checks`), and itself only relatively.
"""
