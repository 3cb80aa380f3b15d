"""An instructor's own small assignment, from its folder to its marks."""

import textwrap

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.grading.grader import Grader
from autograder.portable.question import GraderError
from autograder.sandbox.launcher import Sandbox
from autograder.suite.case_store import CaseStore
from autograder.suite.load import load_public_suite, load_suite

FILES = {
    "assignment.toml": """
        [lines]
        right = { basic = true }
        short = {}
        [questions.total]
        points = { right = 3, short = 1 }
        """,
    "solution/sums.py": "def total(numbers):\n    return sum(numbers)\n",
    "hidden/test_total.py": """
        import pytest
        from hypothesis import strategies as st
        from autograder.portable.checks import check

        LISTS = st.tuples(st.lists(st.integers(0, 10**6), min_size=1))

        @pytest.fixture
        def longest():
            return 20

        @check("right", on=LISTS)
        def test_is_the_sum(run):
            assert run.answer == run.key

        @check("short")
        @pytest.mark.parametrize("show", [str, repr])
        def test_is_short(run, longest, show):
            assert len(show(run.answer.real)) < longest
        """,
}


@pytest.fixture
def assignment(tmp_path):
    def write(old="", new=""):
        for name, text in FILES.items():
            path = tmp_path / "sums" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text).replace(old, new))
        return read_assignment(tmp_path / "sums")

    return write


def cases(assignment, home):
    return [case.value for case in load_suite(assignment, CaseStore(home)).questions[0].cases]


def grade(assignment, tmp_path, body):
    (tmp_path / "sums.py").write_text(f"def total(numbers): return {body}")
    grader = Grader(load_suite(assignment, CaseStore(tmp_path / "home")), Sandbox())
    return grader.grade("someone", tmp_path / "sums.py")


def test_a_plain_function_is_graded(assignment, tmp_path):
    assert grade(assignment(), tmp_path, "sum(reversed(numbers))").score == 4
    wrong = grade(assignment(), tmp_path, "max(numbers)")
    assert wrong.score == 0
    assert "run.answer" not in repr(wrong), "the hidden test's source is shown"


def test_cases_follow_from_the_secret_alone(assignment, tmp_path):
    first = cases(assignment(), tmp_path / "a")
    assert len(first) == 100
    assert cases(assignment(), tmp_path / "b") != first
    assert (tmp_path / "a" / "secret").stat().st_mode & 0o077 == 0
    (stored,) = (tmp_path / "a" / "cases").iterdir()
    stored.write_text('{"dict": [["format"')
    assert cases(assignment(), tmp_path / "a") == first


def test_a_changed_bit_in_the_stored_cases_is_noticed_and_mended(assignment, tmp_path, capsys):
    store = CaseStore(tmp_path / "home")
    load_suite(assignment(), store)
    path = store.cases_file(assignment())
    sound = path.read_bytes()
    for place in [*range(60), *range(60, len(sound), 97), len(sound) - 1]:
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
        assert store.read(path) == {}
    load_suite(assignment(), store)
    assert path.read_bytes() == sound
    assert "is damaged" in capsys.readouterr().err


def test_a_change_of_points_keeps_the_stored_cases(assignment, tmp_path):
    store = CaseStore(tmp_path / "home")
    assert store.cases_file(assignment()) == store.cases_file(assignment("right = 3", "right = 5"))


def test_the_public_suite_holds_nothing_hidden(assignment):
    (question,) = load_public_suite(assignment()).questions
    assert (question.cases, question.tests) == ([], [])


def test_a_test_that_crashes_on_a_right_answer_puts_the_mark_in_doubt(assignment, tmp_path):
    fragile = assignment("run.answer.real", "run.answer.bit_length()")
    result = grade(fragile, tmp_path, "float(sum(numbers))")
    assert "AttributeError" in result.questions[0].doubts[0].reason


def test_a_test_that_the_reference_fails_is_reported(assignment, tmp_path):
    with pytest.raises(GraderError, match="The reference total fails test_is_short"):
        cases(assignment("return 20", "return 2"), tmp_path / "home")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("points =", "Points =", "questions.total.Points is not a setting; try points"),
        ("right = 3", "right = -3", "questions.total.points.right must be a number"),
        ("short = 1", "brief = 1", "questions.total.points.brief is not one of the"),
        ("questions.total", "questions.sum", "questions.sum is not a function"),
        ("basic = true", "", "needs a line that is marked"),
        ("[lines]", "[lines", "assignment.toml"),
        ('check("short")', 'check("tiny")', "'tiny', which is no line"),
        ('@check("short")', "", "A test needs a @check"),
        ("import pytest", "import pytset", "pytset"),
    ],
)
def test_an_authors_slip_is_pointed_to(assignment, tmp_path, old, new, said):
    with pytest.raises(UsageError, match=said):
        cases(assignment(old, new), tmp_path / "home")
