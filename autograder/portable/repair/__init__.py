"""Finds a fault by experiment: the smallest edit of a student's code that passes every case.

The judge calls `find_repair` with its own `Trials`, whose workers use `meter`.
"""
