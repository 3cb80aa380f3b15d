"""`arad verify` passes sound tests, and reports each kind of gap."""

import pytest

from tests.autograder.course.helpers import edit, run

CHECK, SOLUTION = "public/test_exercises.py", "solution/exercises.py"
RECORD = '[[mutant]]\nin = "best_move"\nfrom = "{}"\nto = "{}"\nreason = "{}"\n'


def verify(*options, status=1):
    return run("verify", "week", "--jobs", 2, *options, status=status)


def test_a_new_assignment_and_a_new_kind_are_sound(week):
    assert "Mutants are killed: 3 of 3" in verify(status=0)
    run("new", "--kind", "tree-size")
    assert run("verify", "--kind", "tree-size").count("30 of 30") == 3


def test_a_survivor_is_shown_until_a_case_kills_it(week, arad):
    edit(week / SOLUTION, "    return", "    if len(values) > 900:\n        return 900\n    return")
    said = verify()
    assert "exercises.py, line 4, in best_move\n  - return 900\n  + return 901\n" in said
    cases = "examples=[([0] * 900 + [1],), ([0] * 899 + [1],)]"
    edit(week / "hidden/questions.py", "public=20", cases)
    assert "+ return 901" not in arad("verify", "week", status=1).stdout  # a fresh import


def test_the_suggested_record_needs_a_reason_and_then_passes(week):
    edit(week / SOLUTION, "    return", "    unused = None\n    return")
    said = verify()
    record = week / "equivalent.toml"
    record.write_text(said[said.index("[[mutant]]") : said.index("ok  ")])
    assert "equivalent.toml: mutant 1: reason is needed" in verify(status=2)
    edit(record, 'reason = ""', 'reason = "It is never read."')
    said = verify("--equivalents", status=0)
    assert "It is never read." in said
    assert "3 of 4; 1 recorded as equivalent" in said
    record.write_text('[[mutant]]\nin = "best_move"\nreason = "Any that survives."')
    assert "3 of 4; 1 recorded as equivalent" in verify(status=0)


def test_a_false_record_fails_and_a_stale_one_is_noted(week):
    false = RECORD.format("return values.index(max(values))", "return values.index(None)", "?")
    (week / "equivalent.toml").write_text(false + RECORD.format("x = 1", "x = 2", "Gone."))
    said = verify()
    assert "recorded as equivalent, yet it loses marks" in said
    assert "is not made: x = 2" in said


def test_tests_that_pay_for_nothing_are_reported(week):
    edit(week / "assignment.toml", "[questions", "rest = {}\n[questions")
    edit(week / "assignment.toml", "right = 10", "right = 10, rest = 1")
    edit(week / CHECK, "@check(", '@check("right")\ndef test_lax(run): pass\n@check(')
    edit(week / CHECK, '"right", of', '"rest", of')
    said = verify("--no-mutants")
    assert "ok    Stubs earn nothing" in said  # no line passes without an answer
    assert "`return None` passes the basic line" in said


def test_a_check_that_crashes_on_a_wrong_answer_is_reported(week):
    edit(week / CHECK, "run.answer in best", "run.answer + 0 in best")
    assert "A test of best_move crashed" in verify("--no-mutants")


def test_a_reference_that_the_sandbox_stops_is_reported(week):
    edit(week / SOLUTION, "    return", "    import typer\n    return")
    assert "FAIL  The reference earns full marks" in verify("--no-mutants")


def test_samples_and_known_mistakes_are_held_to_their_marks(week):
    edit(week / CHECK, "in best,", "== run.key,")  # which fails a valid way to break ties
    unseen = "lambda v: v.index(max(v)) if len(v) < 900 else 0"
    edit(week / "hidden/questions.py", "Cases, Question", "Cases, Mistake, Question")
    edit(week / "hidden/questions.py", "20)]", f'20)], mistakes=[Mistake("m", "", "", [{unseen}])]')
    (week / "samples").mkdir()
    (week / "samples/last.py").write_text("def best_move(v): return max(zip(v, range(999)))[1]")
    (week / "samples/sly.py").write_text("def best_move(v): return v.index(max(v))")
    (week / "samples.toml").write_text('sly.loses.best_move = ""')
    said = verify("--no-mutants")
    assert "samples/last.py (expected: valid samples earn full marks)" in said
    assert "best_move earns full marks, and should not" in said
    assert "Variant 1 passes every test" in said


@pytest.mark.parametrize(
    ("variant", "warned"), [("lambda v: None", True), ("lambda v: len(v) + sum(v) ** 2", False)]
)
def test_a_mistake_that_too_few_cases_tell_apart_gets_a_warning(week, variant, warned):
    edit(week / "hidden/questions.py", "Cases, Question", "Cases, Mistake, Question")
    edit(
        week / "hidden/questions.py", "20)]", f'20)], mistakes=[Mistake("m", "", "", [{variant}])]'
    )
    said = verify("--no-mutants", status=0)
    assert ("best_move: m loses marks, but none of its variants" in said) == warned


def test_a_kind_that_crashes_is_pointed_to(course):
    run("new", "--kind", "tree-size")
    edit(course / "kinds/tree_size.py", "b, d = spec", "b, d, e = spec")
    assert "tree_size.py, line 19: ValueError" in run("verify", "--kind", "tree-size", status=2)


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("samples.toml", "[ghost]", "samples.toml: ghost is not a file"),
        ("equivalent.toml", "[mutant]", "equivalent.toml: mutant must be a list"),
        ("equivalent.toml", "[[mutant]]\nwhy = 1", "mutant 1: why is not a setting"),
    ],
)
def test_a_slip_in_a_record_is_named(week, file, text, said):
    (week / file).write_text(text)
    assert said in verify(status=2)
