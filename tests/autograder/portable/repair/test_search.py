import pytest

from autograder.portable.repair.edits import Place, changed
from autograder.portable.repair.search import MAX_CHARACTERS, find_repair
from tests.autograder.portable.repair.local_trials import FILE, LocalTrials, program
from tests.autograder.portable.repair.programs import EXAMPLES, ROUTE, SPREAD, SUBSETS


def trials_of(right):
    return LocalTrials(right, EXAMPLES[right])


@pytest.mark.parametrize(
    ("right", "old", "new", "line"),
    [
        (ROUTE, "popleft()", "pop()", 17),
        (ROUTE, "node is not None", "node", 6),
        (ROUTE, "    path.reverse()\n", "", 9),
        (ROUTE, "        node = parents[node]\n", "", 7),
        (ROUTE, "    path = []\n", "", 4),
        (ROUTE, "child not in", "child in", 21),
        (ROUTE, "    return None", "        return None", 24),
        (ROUTE, "    return None", "    return []", 24),
        (ROUTE, "unwind(parents, node)\n", "unwind(node, parents)\n", 19),
        (ROUTE, "frontier.append", "fronteir.append", 23),
        (ROUTE, "from collections import deque", "", 12),
        (ROUTE, "node == goal:", "node == goal", 18),
        (ROUTE, "unwind(parents, node)\n", "unwind(parents node)\n", 19),
        (ROUTE, "{start: None}", "{start: None", 14),
        (ROUTE, "    return None", "    retrun None", 24),
        (ROUTE, "from collections", "from collection", 1),
        (ROUTE, "import deque", "import dequeue", 1),
        (ROUTE, "def unwind", "def unwnid", 4),
        (ROUTE, "return unwind", "return unwnid", 19),
        (SUBSETS, "__init__", "__int__", 2),
        (SUBSETS, "__init__(self, ", "__init__(", 2),
        (SUBSETS, "self.chosen.copy()", "self.chosen", 7),
        (SUBSETS, "            self.chosen.pop()\n", "", 10),
        (SUBSETS, "index + 1", "index", 10),
        (ROUTE, "unwind(parents, node)\n", "unwind(parent, nod)\n", 19),  # two edits in one line
        (SPREAD, "n < π", "n > π", 6),
        (SPREAD, "\tif len(numbers) == 0:\n\t\treturn 0\n", "", 1),
    ],
)
def test_a_slip_is_located_and_earns_marks(right, old, new, line):
    trials, wrong = trials_of(right), right.replace(old, new)
    repair = trials.repair(wrong)
    assert Place(FILE, line) in repair.places
    assert repair.one_small_edit
    assert not repair.borrowed
    mended = changed(program(wrong), repair.changes)
    assert not trials.failures(mended, dict.fromkeys(range(len(trials.cases)), 5000))


def test_the_edit_keeps_the_layout_and_the_comment():
    repair = trials_of(ROUTE).repair(ROUTE.replace("{start: None}", "{goal: None}"))
    assert [change.new for change in repair.changes] == [(ROUTE.split("\n")[13],)]


def test_two_slips_are_both_located_and_earn_nothing():
    wrong = ROUTE.replace("    return None", "    return []").replace("is not None", "")
    repair = trials_of(ROUTE).repair(wrong, effort=0.2)
    assert sorted(place.line for place in repair.places) == [6, 24]
    assert not repair.one_small_edit


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("(a[i] - b[j]) ** 2", "(a[i] - b[j]) ^ 2"),
        ("a[i] ** 2 + b[j] ** 2", "a[i] ^ 2 + b[j] ^ 2"),
        ("a[i - 1] == b[j - 1]", "a[i] == b[j]"),
    ],
)
def test_a_habit_from_mathematics_is_one_slip(right, wrong):
    start = "def f(a, b):\n    i = len(a)\n    j = len(b)\n"
    start += "    i, j = i // 2, j // 2\n" * ("==" not in right) + "    return "
    cases = [([1, 5, n], [7, n % 4, 3, n % 3]) for n in range(8)]
    repair = LocalTrials(start + right, cases).repair(start + wrong)
    assert repair.one_small_edit and start.count("\n") + 1 in [p.line for p in repair.places]


def test_three_faults_in_one_line_are_no_slip():
    right = "def f(kind, a, b):\n    return a + b if kind < 0 else max(a, b) if kind else a < b\n"
    cases = [(kind, a, b) for kind in (-1, 0, 1) for a, b in [(3, 7), (9, 2), (5, 4)]]
    wrong = right.replace("a + b", "a - b").replace("max", "min").replace("a < b", "a > b")
    repair = LocalTrials(right, cases).repair(wrong)
    assert (repair.places, repair.one_small_edit) == ((Place(FILE, 2),), False)


def test_a_slip_in_another_file_is_located_there():
    helper, main = ROUTE.replace("path.reverse()", "path.sort()").split("def f(")
    trials, sources = trials_of(ROUTE), {"helper.py": helper, FILE: "def f(" + main}
    failing = trials.failures(sources, dict.fromkeys(range(len(trials.cases)), 5000))
    assert find_repair(sources, failing, trials).places[0] == Place("helper.py", 9)


def test_a_default_that_remembers_earlier_calls_is_located():
    right = "def f(n, out=None):\n    out = []\n    out.extend(range(n))\n    return out[::-1]\n"
    wrong = right.replace("None", "[]").replace("    out = []\n", "")
    repair = LocalTrials(right, [(1,), (2,), (3,)]).repair(wrong)
    assert repair.places[0] == Place(FILE, 1)


def test_a_broken_function_elsewhere_in_the_file_does_no_harm():
    wrong = "def other(:\n    ???\n" + ROUTE.replace("popleft", "pop")
    repair = trials_of(ROUTE).repair(wrong)
    assert Place(FILE, 19) in repair.places
    assert len(repair.changes) == 1


def test_an_edit_that_fails_a_case_outside_the_sample_does_not_count():
    cases = [(n,) for n in range(200)]
    trials = LocalTrials("def f(n):\n    return 7 if n == 101 else 2 * n + 1\n", cases)
    assert trials.repair("def f(n):\n    return 2 * n - 1\n", effort=0.2) is None


@pytest.mark.parametrize(
    "body",
    [
        "raise NotImplementedError",
        "pass",
        "return 0",
        "return x",
        "return sum(x)",
        "junk = 0\n    for n in x:\n        junk = junk + n * n + len(x) * 3\n    return 0",
    ],
)
def test_an_edit_that_writes_the_answer_earns_nothing(body):
    trials = LocalTrials("def f(x):\n    return len(x)\n", [([],), ([5],), ([2, 7, 7],)])
    repair = trials.repair(f"def f(x):\n    {body}\n", effort=0.3)
    assert not (repair and repair.one_small_edit)


def test_a_stub_is_not_searched():
    trials = trials_of(SPREAD)
    assert trials.repair('def f(numbers):\n    "Doc."\n    raise NotImplementedError\n') is None
    assert not trials.variants


def test_calling_another_finished_function_earns_nothing():
    text = """
        def down(x):
            return None
        def up(x):
            return x * 17 % 13
        def f(x):
            doubled = [2 * n + 1 for n in x if n > 0]
            odd = [2 * n + 1 for n in doubled if n > 0]
            return down(sum(odd) + len(doubled))
    """
    trials = LocalTrials(text.replace("return down(", "return up("), [([1],), ([2, -1, 4],)])
    assert trials.repair(text).one_small_edit
    assert trials.repair(text, forbidden={"up"}, effort=0.1) is None
    repair = trials.repair(text, finished={"up"})
    assert repair.places == (Place(FILE, 8),)
    assert not repair.one_small_edit


LETTERS = """\
def f(words):
    result = []
    for word in words:
        if word:
            result.append(word)
    return result
"""
CLASSMATE = """\
def f(texts):
    out = []
    for text in texts:
        if text:
            out.append(text.title().center(9, "*"))
    return out
"""


def test_a_line_is_borrowed_with_its_variables_mapped_and_is_never_shown():
    trials = LocalTrials(CLASSMATE, [([],), (["ab", ""],), (["x", "yz"],)])
    assert trials.repair(LETTERS, effort=0.2) is None
    repair = trials.repair(LETTERS, solutions=["not Python(", CLASSMATE], effort=0.2)
    assert repair.places == (Place(FILE, 5),)
    assert repair.borrowed
    assert not repair.one_small_edit
    assert repair.changes == ()


def test_a_whole_solution_is_not_borrowed():
    wrong = "def f(graph, start, goal):\n    return [start, goal]\n"
    assert trials_of(ROUTE).repair(wrong, solutions=[ROUTE], effort=0.1) is None


def test_borrowed_lines_that_cut_off_the_students_own_give_no_place():
    right = "def f(x):\n    return x.title().center(9, '*')\n"
    wrong = "def f(x):\n" + "".join(f"    x = x + '{n}'\n" for n in range(8)) + "    return x\n"
    assert (
        LocalTrials(right, [("ab",), ("c",)]).repair(wrong, solutions=[right], effort=0.3) is None
    )


def test_a_general_repair_makes_the_same_trials_whatever_the_solutions():
    alone, helped, wrong = trials_of(ROUTE), trials_of(ROUTE), ROUTE.replace("popleft", "pop")
    assert alone.repair(wrong) == helped.repair(wrong, solutions=[ROUTE])
    assert alone.variants == helped.variants


def test_a_program_over_the_size_limit_is_not_parsed():
    assert find_repair({FILE: "(" * (MAX_CHARACTERS + 1)}, [0], trials=None) is None
