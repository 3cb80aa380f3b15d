"""A kit's `python watch.py`, which shows a student's code at work in the browser.

It knows no topic. An assignment's `public/watch.py` lists its `SCENES`, and may have a function
`add_options(parser)`.
"""
