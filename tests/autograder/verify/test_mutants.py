import ast
import sys

from typer.testing import CliRunner

from autograder.cli import app
from autograder.verify.mutants import mutants_of
from autograder.verify.reach import definitions_used

SOURCE = '''# A heading.

"""A docstring."""

from typing import Literal

LIMIT = 3  # a remark


def helper(n: Literal[1]) -> bool:
    """Is it small?"""
    if n is None:
        raise ValueError("none")
    return n < LIMIT


def unused(n=2):
    return n + 1


def question(n: unused = 5):
    return helper(n)
'''


def test_each_mutant_differs_in_the_lines_that_it_shows():
    mutants = mutants_of({"a.py": SOURCE}, ["question"])
    for mutant in mutants:
        ast.parse(mutant.source)
        lines = SOURCE.split("\n")
        place = slice(mutant.line - 1, mutant.line - 1 + len(mutant.before))
        assert tuple(lines[place]) == mutant.before != mutant.after
        lines[place] = mutant.after
        assert "\n".join(lines) == mutant.source
    assert ("helper", "return n < LIMIT", "return n <= LIMIT") in {m.identity for m in mutants}
    assert {mutant.line for mutant in mutants} == {7, 12, 14, 17, 18, 22}


def test_a_question_uses_what_it_calls_however_indirectly():
    other = "from .a import question as asked\ndef far(): return asked(1)"
    used = definitions_used([SOURCE, other], ["far"])["far"]
    assert {"question", "helper", "LIMIT"} <= used
    assert "unused" not in used


def test_without_mutmut_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mutmut", None)
    result = CliRunner().invoke(app, ["verify", "search"])
    assert result.exit_code == 2
    assert ".[mutants]" in result.output
