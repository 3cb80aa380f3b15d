import json
from fractions import Fraction

import pytest

from problem_bank.errors import BankError
from problem_bank.exports.canvas import MAX_STEM, canvas_zip
from problem_bank.exports.inputs import Entry, blanks
from problem_bank.exports.moodle import moodle_xml
from problem_bank.exports.prairielearn import prairielearn_files
from problem_bank.generate import variants
from problem_bank.marking import mark
from problem_bank.parts import Choice, Number, Ticks
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from tests.problem_bank.exports import platforms

ROUND_TRIPS = {
    "qti": lambda problems: platforms.read_canvas(canvas_zip([problems])),
    "moodle": lambda problems: platforms.read_moodle(moodle_xml([problems])),
    "prairielearn": lambda problems: platforms.read_prairielearn(prairielearn_files([problems])),
}


def as_typed(cell, text):
    """An option, as a student would write it on paper."""
    name, bracket, _ = text.partition(") ")
    return name if bracket and name in getattr(cell, "texts", ()) else text


def verdict(problem, cell, texts):
    typed = [as_typed(cell, text) for text in texts if text != "none of these"]
    marks = mark(problem, {cell.id: ", ".join(typed) or "none"})
    return next(found.verdict for found in marks.fields if found.id == cell.id)


@pytest.mark.parametrize("platform", ROUND_TRIPS)
@pytest.mark.parametrize("kind", list(Bank()), ids=lambda kind: kind.name)
def test_the_platform_and_the_bank_agree_on_what_is_right(kind, platform):
    problems = list(variants(kind, "exports", 2))
    for problem, question in zip(problems, ROUND_TRIPS[platform](problems), strict=True):
        right = []
        for cell, asked in zip(problem.fields, question.inputs, strict=True):
            keyed = [text for text, credit in asked.options.items() if credit > 0]
            if asked.kind == "number":
                right.append(f"{float(Fraction(cell.key)):.3f}")
                wrong = [Fraction(a) for a in cell.distractors(5) if "inf" not in a]
                assert not any(map(asked.score, wrong))
                continue
            right.append(keyed)
            assert verdict(problem, cell, keyed) == "right"
            if asked.kind == "boxes":
                assert asked.score(asked.options) == pytest.approx(0), "ticking everything pays"
                guess = [text for text in asked.options if text != "none of these"]
                assert guess == keyed or asked.score(guess) == pytest.approx(0)
            else:
                others = asked.options.keys() - keyed
                assert len(keyed) == 1
                assert all(verdict(problem, cell, [text]) != "right" for text in others)
        assert question.score(right) == pytest.approx(1)
        assert (question.image or b"").startswith(platforms.PNG) == bool(problem.figure)
        assert len(question.solution) > 100


HOSTILE = "<script>x</script> {1:SA:=a} {{params}} [b1] a~b#c} 100% =A* & \\ ]]>"
PROBLEM = Problem(
    (HOSTILE,),
    (
        Choice("one", HOSTILE, "a", ("a", "b"), texts={"a": HOSTILE, "b": "=" + HOSTILE}),
        Ticks("most", "Which?", ("A", "B", "C"), ("A", "B", "C", "D")),
        Number("zero", "How many?", 0, points=2),
    ),
    (HOSTILE,),
    kind="own",
    title=HOSTILE,
    topic="search",
)


@pytest.mark.parametrize("platform", ROUND_TRIPS)
def test_text_stays_text(platform):
    (question,) = ROUND_TRIPS[platform]([PROBLEM])
    assert len(question.inputs) == 3
    assert list(question.inputs[0].options) == [f"a) {HOSTILE}", f"b) ={HOSTILE}"]
    assert "<script" not in question.stem + question.solution


def test_parts_earn_their_share():
    (question,) = ROUND_TRIPS["moodle"]([PROBLEM])
    assert question.score([[f"a) {HOSTILE}"], ["A", "B"], "1"]) == pytest.approx((1 + 2 / 3) / 4)
    assert question.score([[], ["A", "B", "C", "D"], "0"]) == pytest.approx(1 / 2)


def test_a_question_that_canvas_would_drop_is_refused():
    def stem(length):
        problem = Problem(("x" * length,), (Number("n", "How many?", 1),), ())
        return ROUND_TRIPS["qti"]([problem])[0].stem

    room = MAX_STEM - len(stem(0))
    assert len(stem(room)) == MAX_STEM
    with pytest.raises(BankError, match="too long for Canvas"):
        stem(room + 1)


@pytest.mark.parametrize("name", ["pdf", *ROUND_TRIPS])
def test_the_command_exports_the_problems_that_generate_prints(arad, tmp_path, name):
    out, which = tmp_path / "new" / name, ["minimax", "--seed", 7, "--count", 3]
    arad("bank", "export", *which, "--format", name, "--out", out)
    if name == "pdf":
        assert out.read_bytes().startswith(b"%PDF")
        return
    if name == "prairielearn":
        files = {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*.*")}
        questions = platforms.read_prairielearn(files)
    else:
        questions = (platforms.read_canvas if name == "qti" else platforms.read_moodle)(
            out.read_bytes()
        )
    printed = json.loads(arad("bank", "generate", *which, "--json").stdout)
    for question, problem in zip(questions, printed, strict=True):
        first, key = question.inputs[0], str(next(iter(problem["answers"].values())))
        assert first.score(key if first.kind == "number" else [key.replace("-", "−")]) == 1


@pytest.mark.parametrize(
    ("key", "value", "tolerance"),
    [("1/800", "0.00125", "0.0001"), ("1/30000000", "0.0000000333333", "0.000000001")],
)
def test_a_small_key_is_exported_with_a_small_tolerance(key, value, tolerance):
    problem = Problem(("Ill?",), (Number("p", "How likely?", key),), ("So.",))
    assert blanks(problem)["p"].input == Entry(value, tolerance)


def test_a_long_solution_is_cut_to_what_canvas_can_save_and_keeps_its_keys():
    solution = ("First.", "x" * 6000, "Last.")
    problem = Problem(("Count.",), (Number("n", "How many?", 4321),), solution)
    shown = ROUND_TRIPS["qti"]([problem])[0].solution
    assert len(shown) <= 5120
    assert all(text in shown for text in ("4321", "First.", "Last.", "too long for Canvas"))
