"""Any file gives modules or a refusal. Set ARAD_FUZZ_ROUNDS for a longer run."""

import json
import os
from pathlib import PurePosixPath

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.assignment_file import read_assignment
from autograder.intake.files import Refused
from autograder.intake.matching import Matcher
from tests.autograder.intake.test_answers import CASES
from tests.autograder.release.small import write_assignment

LINES = [cell for cells in CASES.values() for cell in cells if isinstance(cell, str)]
LINES = [line.replace("f(", "total(").replace("'f'", "'total'") for line in LINES]
LINES += ["%%writefile a.py", "%%writefile -a /.py", "%%file answers.py", "%run a", "x += 1; del x"]
LINES += [
    "@(\nx\n)\nclass total(A, b=lambda: 1): pass",
    "global x",
    "nonlocal x",
    "x = 1;\\\ny = 2",
]
SCRAPS = [*"\n\r\f\t\0\\;:#'\"()[]@%!?*=é \x85\u2028\ufeff\ud800", "'''", "```", "# coding: x\n"]

TEXT = st.lists(st.sampled_from(LINES).map("{}\n".format) | st.sampled_from(SCRAPS)).map("".join)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["cells", "source"]), inner),
    max_leaves=3,
)
CELL = st.fixed_dictionaries(
    {"source": TEXT | st.lists(TEXT | JUNK, max_size=2)},
    optional={
        "cell_type": st.sampled_from(["code", "markdown", "raw", []]),
        "execution_count": st.integers(-1, 9) | JUNK,
    },
)
NOTEBOOK = st.lists(CELL, max_size=6).map(lambda cells: {"cells": cells}) | JUNK


def test_any_notebook_is_read_or_refused(tmp_path):
    matcher = Matcher(read_assignment(write_assignment(tmp_path)))

    @settings(max_examples=int(os.environ.get("ARAD_FUZZ_ROUNDS", 60)))
    @given(NOTEBOOK, TEXT)
    def read(notebook, beside):
        texts = {"sums.ipynb": json.dumps(notebook), "answers.py": beside.replace("\ud800", "")}
        try:
            matched = matcher.match({PurePosixPath(name): text for name, text in texts.items()})
        except Refused as error:
            assert str(error).endswith(".")
        else:
            assert "sums.answers" in matched.sources
            assert all(isinstance(file.text.encode(), bytes) for file in matched.sources.values())

    read()
