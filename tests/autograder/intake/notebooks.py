"""Makes notebooks for tests."""

import ast
import json
import textwrap


def code(source, count=None):
    source = textwrap.dedent(source).strip("\n")
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "execution_count": count,
        "outputs": [],
    }


def text_of(cells):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def cells_of(source, package):
    """A file's code, with each statement in a cell of its own."""
    source = source.replace("from .", f"from {package}.")
    try:
        body = ast.parse(source).body
    except SyntaxError:
        return [code(source)]
    starts = sorted({min(n.lineno for n in [s, *getattr(s, "decorator_list", [])]) for s in body})
    lines = source.split("\n")
    ends = [*starts[1:], len(lines) + 1]
    return [code("\n".join(lines[a - 1 : b - 1])) for a, b in zip(starts, ends, strict=False)]


def cell_named(document, name):
    return next(cell for cell in document["cells"] if cell.get("id") == name)
