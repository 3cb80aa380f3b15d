"""Assignments as Jupyter notebooks.

Reading one goes from `cells` to `statements`, `answers` and `modules`. `submitted` does that for
the grader, and `session` for the kit, whose `checks` show their feedback through `display`.
`document` and `release` write the notebook and its kit.

The modules that `release.COPIED` lists go into kits, so they import only the standard library,
`portable` and `kit`.
"""
