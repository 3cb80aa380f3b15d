"""Assignments as Jupyter notebooks.

The modules that `release.COPIED` lists go into kits, so they import only the standard library,
`portable` and `kit`.
"""
