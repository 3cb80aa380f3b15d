import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.common.errors import UsageError
from autograder.exams.papers import roster_seats
from autograder.exams.plan import MAX_BYTES, MAX_PAPERS, read_plan
from autograder.intake.platforms.roster import read_roster
from autograder.suite.case_store import CaseStore
from problem_bank.registry import Bank

ONE = 'questions = ["ucb1"]\n'


def plan_of(text, folder):
    (folder / "quiz.toml").write_text(text, "utf-8")
    return read_plan(folder / "quiz.toml", Bank())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('questions = ["minimix"]', "question 1: There is no kind 'minimix'. Did you mean"),
        ('questions = [{kind = "ucb1", pionts = 2}]', "try points"),
        ('questions = [{kind = "ucb1", points = -2}]', "must be a number"),
        ('questions = [{kind = "ucb1", difficulty = "evil"}]', "no difficulty 'evil'"),
        ('questions = [{kind = "ucb1", room = 900}]', "centimetres"),
        ("questions = [{points = 1}]", "kind is missing"),
        ("questions = [3]", "must be text"),
        ("questions = []", "from 1 to 100"),
        ('[[question]]\nkind = "ucb1"', "try questions"),
        ('versions = 0\nquestions = ["ucb1"]', "versions must be"),
        ('paper = "a0"\nquestions = ["ucb1"]', "not a paper size"),
        ('roster = "absent.csv"\nquestions = ["ucb1"]', "absent.csv"),
        ('roster = "lists\\term1.csv"\nquestions = ["ucb1"]', "/ between folders"),
        ("questions = [", "bad.toml"),
    ],
)
def test_a_faulty_exam_file_is_explained(run, text, message):
    Path("bad.toml").write_text(text)
    assert message in run("exam", "bad.toml", status=2)
    assert not Path("bad").exists()


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        (MAX_BYTES, lambda n: ONE.ljust(n, "#"), "too large"),
        (100, lambda n: f"questions = {['ucb1'] * n}", "from 1 to 100"),
        (5000, lambda n: f"{ONE}versions = {n}", "from 1 to 5,000"),
        (200, lambda n: f"{ONE}title = '{'x' * n}'", "at most 200"),
        (25, lambda n: f"questions = [{{kind = 'ucb1', room = {n}}}]", "at most 25"),
    ],
)
def test_each_limit_from_both_sides(tmp_path, limit, text, message):
    assert plan_of(text(limit), tmp_path).slots[0].kind == "ucb1"
    with pytest.raises(UsageError, match=message):
        plan_of(text(limit + 1), tmp_path)


def test_the_longest_roster_from_both_sides(tmp_path, arad_home):
    def seats(count):
        (tmp_path / "class.csv").write_text("ID\n" + "\n".join(f"s{n}" for n in range(count)))
        roster = read_roster(tmp_path / "class.csv")
        return roster_seats(plan_of(ONE, tmp_path), roster, CaseStore(arad_home))

    assert len({seat.ticket for seat in seats(MAX_PAPERS)}) == MAX_PAPERS
    with pytest.raises(UsageError, match="more than 5,000"):
        seats(MAX_PAPERS + 1)


WORDS = ["ucb1", "minimax", "hard", "depth=3", "easy depth=9..2", "letter", "class.csv", ""]
VALUES = st.one_of(
    st.sampled_from(WORDS).map(json.dumps),
    st.text(max_size=8).map(json.dumps),
    st.sampled_from(["0", "2", "-1", "2.5", "1e400", "nan", "true", "[]", "{}", "2027-01-04"]),
)


def settings_of(keys, separator):
    pairs = st.dictionaries(st.sampled_from(keys.split()), VALUES, max_size=2)
    return pairs.map(lambda found: "".join(f"{separator}{k} = {v}" for k, v in found.items()))


QUESTION = settings_of("difficulty points room", ", ").map('{{kind = "minimax"{}}}'.format)
EXAM_FILES = st.builds(
    "questions = [{}]{}".format,
    st.lists(QUESTION | VALUES, min_size=1, max_size=2).map(", ".join),
    settings_of("format title subtitle instructions paper seed versions roster difficulty", "\n"),
)


@given(EXAM_FILES)
def test_any_exam_file_gives_a_plan_or_a_message(tmp_path, text):
    with suppress(UsageError):
        plan = plan_of(text, tmp_path)
        assert all(slot.points > 0 and 0 <= slot.room <= 25 for slot in plan.slots)
