"""An edit to anything that a test can reach changes its digest. A miss would keep a stale mark."""

import pytest

from autograder.course.assignment import Assignment
from autograder.grading.dependencies import Dependencies

FILES = {
    "hidden/test_a.py": """\
import pytest
from . import near
from .renamed import check as verify
from .starred import *
from .unused import idle
import math; LIMIT = 'joined'
TABLE = {"key": in_table()}
def in_table(): return 'table'
def helper(): return deeper()
def deeper(): return 'deeper'
def by_name(): return 'named'
def by_default(): return 'default'
def for_fixture(): return 'fixture'
def for_other(): return 'other helper'
@pytest.fixture
def thing(): return for_fixture()
def test_mine(run, thing, limit=by_default):
    from ..public.late import late
    helper(), near.f(), verify(), globals()["by_name"]
def test_other(run): for_other(), idle(), 'other test'
""",
    "hidden/near.py": "from ..solution.far import g\nVALUE = 'near'",
    "hidden/renamed.py": "VALUE = 'renamed'",
    "hidden/starred.py": "VALUE = 'starred'",
    "hidden/unused.py": "VALUE = 'unused'",
    "public/late.py": "VALUE = 'late'",
    "solution/far.py": "VALUE = 'far'",
}
REACHED = "joined table deeper named default fixture near renamed starred late far"


@pytest.mark.parametrize("edited", [*REACHED.split(), "other helper", "other test", "unused"])
def test_the_code_of_a_test_is_what_it_can_reach(tmp_path, edited):
    def code(test, old="", new=""):
        for name, text in FILES.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text.replace(old, new))
        assignment = Assignment(tmp_path, "a", "A", "solution", (), (), frozenset(), ())
        return list(Dependencies(assignment).of_tests({test}))

    edit = f"'{edited}'", "'changed'"
    assert (code("test_mine") != code("test_mine", *edit)) == (edited in REACHED.split())
    assert code("test_made_at_run_time") != code("test_made_at_run_time", *edit)
