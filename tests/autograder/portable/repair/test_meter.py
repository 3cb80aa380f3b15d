import pytest

from autograder.portable.repair.listing import Patch
from autograder.portable.repair.meter import Meter, OutOfSteps, compile_metered, patched


def load(statements):
    namespace = {"__name__": "a"}
    for _, code in statements:
        exec(code, namespace)
    return namespace


def test_calls_and_turns_of_loops_are_steps():
    meter = Meter()
    text = 'def f(n):\n    "Doc."\n    for _ in range(n):\n        x = [i for i in "ab"]\n'
    function = load(compile_metered(text, "a.py"))["f"]
    meter.start(10)
    function(3)
    assert (meter.steps, meter.exhausted, function.__doc__) == (10, False, "Doc.")


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "return f()",
        "return [n for n in iter(int, 1)]",
        "return any(map(lambda n: n, iter(int, 1)))",
        "for n in (m for m in iter(int, 1) if m):\n        pass",
        "x = [1]\n    while True: x = x + x",
        "x = [1]\n    while True: x.extend(x)",
        "x = 3\n    while True: x *= x",
    ],
)
def test_endless_code_runs_out_of_steps(body):
    meter = Meter()
    function = load(compile_metered(f"def f():\n    {body}\n", "a.py"))["f"]
    meter.start(200)
    with pytest.raises(OutOfSteps):
        function()
    assert meter.exhausted


def test_observing_reports_lines_types_and_members():
    meter = Meter()
    text = "class P:\n    size = 1\n    def go(self): pass\n"
    text += "def f(p):\n    if p.size:\n        return 1\n    return 2\n"
    space = load(compile_metered(text, "a.py", observed=True))
    meter.start(10)
    assert space["f"](space["P"]()) == 1
    lines, types, members = meter.observation()
    assert lines == [("a.py", 5), ("a.py", 6)]
    assert types["a.py", 5, 7, 5, 13] == ["number"]
    assert members == {"P": {"go": 0, "size": "number"}}


def test_a_patch_replaces_only_its_own_statement():
    Meter()
    program = {"a.py": compile_metered("x = 1\ny = 2\nz = x + y\n", "a.py")}
    assert load(patched(program, [Patch("a.py", 2, 2, "y = 5\n")])["a.py"])["z"] == 6
    assert load(program["a.py"])["z"] == 3
    assert patched(program, [Patch("a.py", 2, 2, "return 5\n")]) is None
