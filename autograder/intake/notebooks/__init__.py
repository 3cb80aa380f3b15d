"""Reads the answers in a Jupyter notebook, without running it.

Reading goes from `cells` to `statements`, `answers` and `modules`. Kits have copies of those four,
so they import only the standard library and `portable`.
"""
