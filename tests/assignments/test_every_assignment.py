"""What must hold of each bundled assignment."""

import tomllib

import pytest

from autograder.course.lookup import BUNDLED, bundled_names, find_assignment
from autograder.portable.diagnosis import diagnose
from autograder.release.build import kit_files, write_kit


def of(name, *values):
    """Tests of one assignment share a process, so that its cases are drawn once."""
    marks = pytest.mark.xdist_group(name)
    return pytest.param(name, *values, marks=marks, id="-".join([name, *values[:1]]))


NAMES = [of(name) for name in bundled_names()]
SAMPLES = [
    of(path.parent.name, student, expected)
    for path in sorted(BUNDLED.glob("*/samples.toml"))
    for student, expected in tomllib.loads(path.read_text("utf-8")).items()
]


def graded_kit(grader, name, folder, solved):
    write_kit(kit_files(find_assignment(name), solved=solved), folder)
    return grader(name).grade("someone", folder)


@pytest.mark.parametrize("name", NAMES)
def test_the_solved_kit_earns_full_marks(grader, name, tmp_path):
    result = graded_kit(grader, name, tmp_path, solved=True)
    assert (result.score, result.notes) == (result.max_score, [])


@pytest.mark.parametrize("name", NAMES)
def test_the_stubs_earn_nothing(grader, name, tmp_path):
    result = graded_kit(grader, name, tmp_path, solved=False)
    assert result.score == 0
    assert {question.mistake.slug for question in result.questions} == {"not-implemented"}


@pytest.mark.parametrize(
    "constant", ["None", "0", "1", "True", "[]", "{}", "(0, None)", "'cutoff'"]
)
@pytest.mark.parametrize("name", NAMES)
def test_a_constant_answer_earns_nothing(mark_source, name, constant):
    for rubric in find_assignment(name).rubrics:
        source = f"def {rubric.name}(*args, **options): return {constant}"
        assert mark_source(name, rubric.name, source).score == 0, rubric.name


@pytest.mark.parametrize("name", NAMES)
def test_every_known_mistake_is_caught_and_none_is_misnamed(grader, name):
    suite = grader(name).suite
    for question in suite.questions:
        for mistake in question.authored.mistakes:
            for variant in mistake.variants:
                findings = question.findings(variant)
                assert findings.failures, f"{mistake.slug} escapes in {question.name}"
                named = set(diagnose(question, findings).values())
                assert named <= {mistake.slug, None}, f"{mistake.slug} in {question.name}"


@pytest.mark.parametrize(("name", "student", "expected"), SAMPLES)
def test_each_sample_gets_the_marks_that_it_should(grader, name, student, expected):
    """`loses` maps each question that loses marks to its mistake's slug, or to "" for none."""
    (path,) = (BUNDLED / name / "samples").glob(f"{student}*")
    result = grader(name).attempt(path)
    assert result.status == expected.get("status", "graded"), result.reason
    lost = {
        question.name: question.mistake.slug if question.mistake else ""
        for question in result.questions
        if question.score < question.max_score
    }
    assert lost == expected.get("loses", {})
