"""The kit, as a student with nothing but pytest meets it."""

import re

import pytest

from autograder.course.lookup import bundled_names, find_assignment
from autograder.release.build import kit_files, write_kit
from tests.autograder.release.small import SOLUTION, python, run_pytest, small_kit

pytestmark = pytest.mark.xdist_group("kit")

SKIPS_FIRST = "def total(numbers):\n    rest = numbers[1:]\n    return sum(rest)\n"


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in bundled_names()]
)
def test_a_solved_kit_passes_its_own_tests(name, tmp_path):
    assignment = find_assignment(name)
    write_kit(kit_files(assignment, solved=True), tmp_path)
    done = run_pytest(tmp_path)
    assert done.returncode == 0, done.stdout
    assert f" {len(assignment.rubrics)} passed in" in done.stdout
    assert "Note:" not in done.stdout


def test_what_only_grading_checks_is_not_shown_as_earned(tmp_path):
    done = run_pytest(small_kit(tmp_path, SOLUTION) / "sums")
    assert done.returncode == 0, done.stdout
    assert "1 passed, 1 skipped in" in done.stdout
    assert "Total: 3.5 / 3.5" in done.stdout
    assert "other 3 point(s)" in " ".join(done.stdout.split())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_mistake_is_named_on_any_console(tmp_path, encoding):
    kit = small_kit(tmp_path, SKIPS_FIRST.replace("    rest", "    print('☃\\x1b[2J')\n    rest"))
    narrow = {"PYTHONIOENCODING": encoding, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
    done = run_pytest(kit, "-k", "total", PYTHONUTF8="0", **narrow)
    assert done.returncode == 1
    assert "1 failed, 1 deselected" in done.stdout
    for expected in ("[skips-first]", "total([4, 5])", "one right  9", "| \\u2603?[2J"):
        assert expected in done.stdout


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("while True:\n        try:\n            pass\n        except: pass", "[2-5]", "still run"),
        ("return 10 ** 10 ** (10 + len(numbers))", "2", "still running"),
        ("import queue\n    return queue.Queue().get()", "3", "waited for something"),
    ],
)
def test_code_that_never_ends_is_stopped_at_its_line(tmp_path, body, line, said):
    done = run_pytest(small_kit(tmp_path, f"def total(numbers):\n    {body}\n"), "-k", "total")
    assert done.returncode == 1
    assert said in done.stdout
    assert re.search(rf"sums/answers.py, line {line}, in total", done.stdout)


def test_it_forgives_what_the_grader_forgives(tmp_path):
    answers = """
        import os, pytest
        from helper import add
        os.write(1, b"noise\\n")
        while True: pass
        def broken(:
            pass
        def total(numbers): return add(numbers)
        """
    kit = small_kit(tmp_path, answers)
    (kit / "sums" / "helper.py").write_bytes(b"\xef\xbb\xbfdef add(n):\r\n    return sum(n)\r\n")
    (kit / "sums" / "scratch.py").write_text("not python at all")
    (kit / "sums" / "tools.py").write_text("raise SystemExit")
    done = run_pytest(kit)
    said = " ".join(done.stdout.split())
    assert done.returncode == 0, said
    for note in ("named 'pytest'", "did not finish", "syntax error", "tools.py is given code"):
        assert note in said
    assert "scratch.py" not in said


def test_it_needs_no_fork_and_no_signal(tmp_path):
    sources = [path.read_text("utf-8") for path in small_kit(tmp_path).rglob("*.py")]
    unix_only = (
        r"(?m)^(import|from) (resource|fcntl|select|pty)\b|signal\.\w|os\.(fork|kill)|preexec"
    )
    assert len(sources) > 20
    assert not [source for source in sources if re.search(unix_only, source)]


@pytest.mark.parametrize(
    ("answers", "options", "typed", "line"),
    [
        (SKIPS_FIRST, ["--pdb"], "p 'saw', numbers\nc\n", 2),
        (SKIPS_FIRST.replace("sum(rest)", "rest and 1 / 0"), ["--pdb"], "p 'saw', numbers\nc\n", 3),
        (SKIPS_FIRST.replace("[1:]", "[1:]; breakpoint()"), [], "p 'saw', numbers\nc\n", "[23]"),
    ],
)
def test_a_debugger_stops_once_on_the_failing_case(tmp_path, answers, options, typed, line):
    done = run_pytest(small_kit(tmp_path, answers), "-k", "total", *options, typed=typed)
    assert re.search(rf"> .*sums.answers.py\({line}\)total\(\)", done.stdout), done.stdout
    assert "('saw', [4, 5])" in done.stdout
    assert done.stdout.count("(Pdb)") == 2
    assert done.returncode == 1


def test_quitting_the_debugger_ends_the_run(tmp_path):
    done = run_pytest(small_kit(tmp_path, SKIPS_FIRST), "--pdb", typed="q\n")
    assert (done.returncode, "Quitting" in done.stdout) == (2, True)


def test_an_attached_debugger_reaches_a_breakpoint_set_by_line(tmp_path):
    kit = small_kit(tmp_path, SKIPS_FIRST)
    typed = f"b {kit / 'sums' / 'answers.py'}:3\nc\np 'saw', rest\nq\n"
    done = python(kit, "-m", "pdb", "-m", "pytest", "-k", "total", typed=typed)
    assert "('saw', [5])" in done.stdout


def test_a_forgotten_breakpoint_does_not_stop_ci(tmp_path):
    kit = small_kit(tmp_path, "def total(numbers):\n    breakpoint()\n    return sum(numbers)\n")
    done = run_pytest(kit, CI="true")
    assert (done.returncode, "(Pdb)" in done.stdout) == (0, False)


def test_what_scripts_use_works_as_in_grading(tmp_path):
    answers = "import doctest\ndef total(numbers): return doctest and exit and sum(numbers)\n"
    done = run_pytest(small_kit(tmp_path, answers), "-k", "total")
    assert (done.returncode, "Note:" in done.stdout) == (0, False), done.stdout


def test_one_question_can_be_marked_from_text(tmp_path):
    program = (
        "import _arad; from autograder.release.kit.session import mark_question\n"
        f"result = mark_question('total', {{'answers.py': {SKIPS_FIRST!r}}})\n"
        "print(result.score, result.max_score, result.mistake.slug)"
    )
    assert python(small_kit(tmp_path), "-c", program).stdout == "2.1 3.5 skips-first\n"
