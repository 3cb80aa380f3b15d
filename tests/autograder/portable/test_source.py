import marshal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.portable.source import MAX_SYNTAX_ERRORS, compile_tolerantly

BEFORE = 'def first():\n    """Doc."""\n    return 1\n\n'
AFTER = '\n\n@staticmethod\ndef last():\n    """Doc."""\n    return [\n3,\n]\n'


def load(source):
    statements, broken = compile_tolerantly(source, "file.py")
    names = {}
    for _, code in statements:
        exec(marshal.loads(code), names)
    return names, broken


@pytest.mark.parametrize(
    "middle",
    [
        "def middle(:\n    pass",
        "def middle():\n    return (1,",
        "def middle():\n    return 1)",
        "def middle():",
        'def middle():\n    """never closed\n    return 2',
        "def middle():\n    x = 'never closed",
        "def middle():\n    x = 1\n\t\ty = 2",
        "def middle():\n    break",
        "def middle():\n    return “curly”",
        "def middle():\n    return " + "(" * 500 + ")" * 500,
        "def middle():\n    return 1" + "+1" * 50_000,
        "def middle():\n    return '\0'",
        "@staticmethod\ndef middle()\n    pass",
    ],
    ids=lambda middle: repr(middle[12:40]),
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_syntax_error_costs_only_its_own_function(middle, line_end):
    names, broken = load((BEFORE + middle + AFTER).replace("\n", line_end))
    assert (names["first"](), names["last"]()) == (1, [3])
    assert [block.defines for block in broken] == [("middle",)]


def test_a_stray_space_before_a_definition_costs_only_that_function():
    names, (block,) = load(BEFORE + " def middle():\n    pass" + AFTER)
    assert (names["first"](), block.defines) == (1, ("middle",))
    names, _ = load("def first():\n def inner():\n  return 1\n return inner()\ndef middle(:")
    assert names["first"]() == 1


def test_code_that_is_quoted_out_stays_out():
    names, _ = load(BEFORE + "'''\ndef first():\n    return 9\n'''\ndef middle(:\n    pass\n")
    assert names["first"]() == 1


def test_an_annotation_is_never_evaluated():
    names, broken = load("def f(x: Missing) -> list[Nowhere]: return x")
    assert (names["f"](2), broken) == (2, [])


@pytest.mark.parametrize("slip", ["return 1 +", "break"])
def test_lines_keep_their_numbers(slip):
    names, (block,) = load(f"{BEFORE}def middle():\n    {slip}{AFTER}")
    assert (block.line, names["last"].__func__.__code__.co_firstlineno) == (6, 8)


def test_a_file_is_read_up_to_its_limit_of_syntax_errors():
    def names_after(errors):
        return load("1 +\n" * errors + BEFORE)[0]

    assert "first" in names_after(MAX_SYNTAX_ERRORS - 1)
    assert "first" not in names_after(MAX_SYNTAX_ERRORS)


PIECES = [
    *"()[]{}'\"#:@\\\t\r\f\0\ud800",
    "\n",
    "\n    ",
    '"""',
    "def f",
    "x",
    " = ",
    "else",
    "if ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_after_a_function_leaves_it_standing(text):
    statements, _ = compile_tolerantly(f"{BEFORE}pass\n{text}", "file.py")
    assert "first" in marshal.loads(statements[0][1]).co_names
