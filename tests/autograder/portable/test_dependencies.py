"""What top-level statements define and use, and the slices of a submission that follow from it."""

import ast
from textwrap import dedent

import pytest

from autograder.portable.dependencies import names_needed, parse, top_level
from autograder.portable.repair.slicing import definitions_used, sliced


def statements(text):
    return list(top_level(parse(dedent(text))))


@pytest.mark.parametrize(
    ("text", "kind", "defines", "uses"),
    [
        ("@cache\ndef f(a=limit): return g(a).cost", "function", "f", "cache limit g a cost"),
        ("async def f(): pass", "function", "f", ""),
        ("class A(B):\n  def m(self): h()", "class", "A", "B h"),
        ("import os.path, heapq as h", "import", "os h", "heapq"),
        ("from a import *", "star", "", ""),
        ("a, [b, *c] = d = e", "other", "a b c d", "a b c d e"),
        ("a = [n for n in b]; c: int = 1", "other", "a c", "a n b c int"),
        ("a.b = c", "other", "", "a b c"),
        ("while a: pass", "loop", "", "a"),
        ("if '__main__' == __name__ and a: f()", "demo", "", "__name__ a f"),
        ("if __name__ == '__main__': pass\nelse: f()", "other", "", "__name__ f"),
        ("if __name__ != '__main__': f()", "other", "", "__name__ f"),
        ("if a: print(f.__name__)", "other", "", "a print f __name__"),
    ],
)
def test_what_a_statement_defines_and_uses(text, kind, defines, uses):
    (found,) = statements(text)
    assert (found.kind, found.defines, found.uses) == (kind, {*defines.split()}, {*uses.split()})
    assert found.lines == slice(0, text.count("\n") + 1)
    assert len(found.nodes) == len(list(ast.walk(ast.parse(text)))) - 1


def test_the_code_changes_with_the_meaning_and_never_with_the_layout():
    texts = [
        *(f"x = {value}" for value in ("1", "1.0", "True", "'1'", "b'1'", "None", "'None'", "y")),
        *("x = 'Name'", "x = [[a], b]", "x = [a, [b]]", "x = [[a, b]]", "x = [[], a, b]"),
        *("f(a, b)", "f(b, a)", "f(a=b)", "f(*a)", "a[b:]", "a[:b]", "a < b", "a <= b"),
        *("if a:\n b\n c", "if a:\n b\nelse:\n c", "from . import a", "from .. import a"),
    ]
    assert len({statements(text)[0].code for text in texts}) == len(texts)
    assert statements("\n\nf(\n  'a',  # why\n)")[0].code == statements('f("a")')[0].code


def test_imports_are_found_at_any_depth():
    (found,) = statements("def f():\n  import a.b\n  if x:\n    from .. import c as d")
    assert found.imports == [(0, "a.b"), (2, ""), (2, "c")]


def test_names_are_followed_through_cycles_and_every_definition():
    found = statements("def f(): g()\ndef g(): f(A)\ndef g(): B\nA = C\ndef h(): D")
    assert names_needed(["f"], found) == {"f", "g", "A", "B", "C"}


def test_a_slice_keeps_what_a_question_can_use_on_the_same_lines():
    main = """\
        from . import tools
        TABLE = build()
        def build(): pass
        def ours(): tools.shared()
        @decorated
        def theirs(): only_theirs(), tools.shared(), build()
        def only_theirs(): pass
        def forgotten(): pass
        def broken(: pass
        if __name__ == "__main__":
            theirs()"""
    sources = {"p.main": dedent(main), "p.tools": "def shared(): pass", "p.other": "def x(): pass"}
    kept = sliced(sources, "p.main", "ours", ["theirs"])
    cut = [number for number, line in enumerate(kept["p.main"].split("\n"), 1) if not line]
    assert cut == [5, 6, 7, 10, 11]
    assert set(kept) == {"p.main", "p.tools"}
    assert set(definitions_used(sources, "p.main", "ours", ["theirs"])) == {
        "import",
        "ours",
        "shared",
    }
