import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from autograder.exams.plan import find_plan, read_plan
from autograder.exams.stored import read_paper, read_record
from problem_bank.pools import is_practice
from problem_bank.registry import Bank

QUIZ = 'title = "Quiz"\nquestions = ["minimax", { kind = "node-counts", points = 4 }]\n'


@pytest.fixture
def quiz(run):
    Path("quiz.toml").write_text(QUIZ)


def codes(folder):
    return {paper.seat.file: paper.code for paper in read_record(Path(folder)).papers}


def problems(folder):
    papers = (read_paper(Path(folder), issued) for issued in read_record(Path(folder)).papers)
    return [question.problem for paper in papers for question in paper.questions]


def text_of(path):
    return "".join(page.extract_text() for page in PdfReader(path).pages)


def test_the_bundled_exams_cover_every_topic_for_100_points():
    bank = Bank()
    plans = [read_plan(find_plan(name), bank) for name in ("midterm", "final")]
    assert [sum(slot.points for slot in plan.slots) for plan in plans] == [100, 100]
    assert {bank[slot.kind].topic for slot in plans[1].slots} == {kind.topic for kind in bank}


@pytest.mark.parametrize("name", ["midterm", "final"])
def test_a_bundled_exam_prints_by_name(run, name):
    run("exam", name, "--versions", 1)
    for folder in ("papers", "keys", "solutions"):
        assert codes(name)["A"] in text_of(f"{name}/{folder}/A.pdf")
    assert not any(map(is_practice, problems(name)))


def test_versions_differ_even_in_a_small_kind_and_stack_on_whole_sheets(run, quiz):
    run("exam", "quiz.toml", "--versions", 3)
    assert len({problem.fingerprint() for problem in problems("quiz")}) == 6
    stack = [page.extract_text() for page in PdfReader("quiz/print.pdf").pages]
    starts = [place for place, text in enumerate(stack) if "Page 1 of" in text]
    assert len(starts) == 3 and not any(place % 2 for place in starts)
    assert not any(problem.seed in "".join(stack) for problem in problems("quiz"))


def test_problems_come_from_the_secret_and_the_seed(run, quiz, monkeypatch):
    assert "always gives" in run("exam", "quiz", "--out", "one", "--seed", "x")
    run("exam", "quiz", "--out", "same", "--seed", "x")
    run("exam", "quiz", "--out", "resit", "--seed", "resit")
    monkeypatch.setenv("ARAD_HOME", "elsewhere")
    run("exam", "quiz", "--out", "other", "--seed", "x")
    first = [problems(folder)[0].fingerprint() for folder in ("one", "same", "resit", "other")]
    assert first[0] == first[1] and len(set(first)) == 3
    code = codes("one")["A"]
    shutil.rmtree("one")
    shutil.rmtree("same")
    assert "secret" in run("exam", "quiz.toml", "--code", code, status=2)


def test_a_new_folder_has_new_problems_and_an_old_one_keeps_its_own(run, quiz):
    run("exam", "quiz", "--out", "autumn")
    assert "were kept" not in run("exam", "quiz", "--out", "spring")
    assert problems("autumn")[0].fingerprint() != problems("spring")[0].fingerprint()
    before = codes("autumn")
    assert "were kept" in run("exam", "quiz", "--out", "autumn", "--versions", 2)
    assert before.items() < codes("autumn").items()
    run("exam", "quiz.toml", "--code", before["A"])
    again = Path(f"{before['A']}-questions.pdf")
    assert again.read_bytes() == Path("autumn/papers/A.pdf").read_bytes()


def test_a_folder_keeps_its_problems_after_a_kind_changes(run, quiz, monkeypatch):
    run("exam", "quiz")
    before = codes("quiz")
    kind = type(Bank()["minimax"])
    pose = kind.pose
    monkeypatch.setattr(kind, "pose", lambda *args: replace(pose(*args), statement=("Reworded",)))
    run("exam", "quiz", "--versions", 2)
    assert before.items() < codes("quiz").items()
    assert ["Reworded" in text_of(f"quiz/papers/{name}.pdf") for name in "AB"] == [False, True]
    run("exam", "quiz", "--replace")
    assert "Reworded" in text_of("quiz/papers/A.pdf")


def as_first_released(folder):
    """Version 0.1.0 stored no checksum and no seed."""
    for path in Path(folder).rglob("*.json"):
        data = json.loads(path.read_text())
        path.write_text(
            json.dumps({k: v for k, v in data.items() if k not in ("checksum", "seed")})
        )


def test_a_folder_that_stored_no_seed_keeps_its_papers(run, quiz):
    run("exam", "quiz", "--seed", "")
    before = codes("quiz")
    as_first_released("quiz")
    run("exam", "quiz")
    assert codes("quiz") == before


def test_a_paper_without_a_checksum_is_checked_against_its_code(run, quiz, monkeypatch):
    run("exam", "quiz")
    as_first_released("quiz")
    keys = [cell.show(cell.key) for problem in problems("quiz") for cell in problem.fields]
    with Path("quiz/answers.csv").open("a", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(["ann", "", "A", *keys])
    run("mark", "quiz")
    with monkeypatch.context() as patch:
        patch.setenv("ARAD_HOME", "no-secret-here")
        run("mark", "quiz")
    assert not Path("no-secret-here").exists()
    stored = Path("quiz/problems/A.json")
    sound = stored.read_text()
    for damage in [('"key": "', '"key": "1'), ('"points": 4', '"points": 5')]:
        stored.write_text(sound.replace(*damage, 1))
        assert "A.json is damaged" in run("mark", "quiz", status=2)
    assert "ann,graded,14,14" in Path("quiz/marks/grades.csv").read_text()


def test_a_code_regenerates_its_paper_from_the_file_or_the_folder(run, quiz):
    run("exam", "quiz.toml", "--versions", 3, "--seed", "x", "--out", "sat")
    code, original = codes("sat")["C"], Path("sat/papers/C.pdf").read_bytes()
    run("exam", "quiz.toml", "--code", code.lower().replace("-", " "), "--out", "a")
    assert Path(f"a/{code}-questions.pdf").read_bytes() == original
    Path("quiz.toml").write_text(QUIZ.replace("minimax", "alpha-beta"))
    run("exam", "quiz.toml", "--code", code, "--out", "found")
    assert Path(f"found/{code}-questions.pdf").read_bytes() == original
    Path("sat").rename("a/sat")
    assert "give the exam's folder" in run("exam", "quiz.toml", "--code", code, status=2)
    run("exam", "a/sat", "--code", code, "--out", "b")
    assert Path(f"b/{code}-questions.pdf").read_bytes() == original
    assert "No paper" in run("exam", "a/sat", "--code", "nonsense", status=2)


def test_a_roster_gives_each_student_a_paper_that_a_latecomer_does_not_change(run, quiz):
    people = 'ID,Name\n007,"=Bond, James"\n../x,王伟\n'
    Path("class.csv").write_text(people, "utf-8")
    assert "left for them to write" in run("exam", "quiz", "--roster", "class.csv")
    before = codes("quiz")
    assert len(list(Path("quiz/papers").iterdir())) == 2
    assert "=Bond, James" in text_of("quiz/papers/007.pdf")
    sheet = openpyxl.load_workbook("quiz/answers.xlsx").active
    assert (sheet["A2"].value, sheet["B2"].data_type) == ("007", "s")
    assert sheet.column_dimensions["D"].number_format == "@"
    run("exam", "quiz.toml", "--code", before["007"], "--out", "again")
    assert "Minimax" in text_of(f"again/{before['007']}-key.pdf")

    Path("class.csv").write_text(people.replace("007,", "001,Late\n007,"), "utf-8")
    run("exam", "quiz", "--roster", "class.csv")
    assert before.items() < codes("quiz").items()


def test_several_processes_print_the_same_papers(run, quiz):
    Path("class.csv").write_text("ID\n" + "\n".join(f"s{n}" for n in range(11)))
    for jobs in (1, 2):
        run("exam", "quiz", "--roster", "class.csv", "--jobs", jobs, "--out", jobs, "--seed", 1)
    assert codes("1") == codes("2") and len(set(codes("1").values())) == 11


def test_an_exam_and_its_answers_are_never_lost(run, quiz):
    run("exam", "quiz", "--versions", 2)
    before = codes("quiz")
    assert "--replace" in run("exam", "quiz", "--seed", "new", status=2)
    assert codes("quiz") == before
    run("exam", "quiz", "--seed", "new", "--replace")
    assert [path.name for path in Path("quiz/keys").iterdir()] == ["A.pdf"]

    with Path("quiz/answers.csv").open("a", newline="") as file:
        csv.writer(file).writerow(["ann", "", "A", "7"])
    assert "has entries" in run("exam", "quiz", "--seed", "newer", "--replace", status=2)
    assert "was kept" in run("exam", "quiz", "--seed", "new", "--versions", 2)
    assert "ann" in Path("quiz/answers.csv").read_text()


def test_students_typed_in_ahead_of_their_answers_are_kept(run, quiz):
    run("exam", "quiz")
    with Path("quiz/answers.csv").open("a") as file:
        file.write("ann,Ann Lee,A\n")
    assert "was kept" in run("exam", "quiz", "--versions", 2)
    assert "Ann Lee" in Path("quiz/answers.csv").read_text()


def test_a_folder_of_something_else_is_left_alone(run, quiz):
    Path("mine/papers").mkdir(parents=True)
    assert "another folder" in run("exam", "quiz", "--out", "mine", status=2)


def test_a_courses_own_kind_is_printed_and_marked_once_it_is_gone(run, monkeypatch):
    run("init", "course")
    monkeypatch.chdir("course")
    run("new", "--kind", "tree-size")
    Path("quiz.toml").write_text('questions = ["tree-size"]')
    run("exam", "quiz")
    Path("kinds/tree_size.py").unlink()
    keys = [cell.show(cell.key) for cell in problems("quiz")[0].fields]
    with Path("quiz/answers.csv").open("a", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(["ann", "", "", *keys])
    run("mark", "quiz")
    assert "ann,graded,10,10" in Path("quiz/marks/grades.csv").read_text()
