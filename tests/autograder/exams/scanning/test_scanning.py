"""From printed papers to marks."""

import shutil
from pathlib import Path

import numpy as np

from benchmarks.simulated_scripts import copier, faint_copier, phone
from tests.autograder.exams.scanning.hall import QUIZ, Script, grades, problems, result, rows, save


def test_pages_in_any_order_and_way_up_reach_their_students(run, printed, scan):
    printed("--roster", "class.csv")
    ann = Script("quiz/papers/s0042.pdf").mark("1a", "b").mark("2a", "a", "c")
    bo = Script("quiz/papers/s0077.pdf").mark("1a", "a").mark("2a", "a")
    rng, back = np.random.default_rng(1), np.full_like(ann.pages[0], 250)
    scan(save("one.pdf", copier(bo.pages[1], rng), back, faint_copier(ann.pages[0], rng)))
    assert problems() == [
        "Page 2 has not been scanned.",
        "Page 1 has not been scanned.",
        "No script.",
    ]
    run("mark", "quiz")
    assert grades() == {"s0042": "review", "s0077": "review", "s0100": "missing"}

    later = (
        save("a.jpg", phone(bo.pages[0], rng)),
        save("b.tif", ann.pages[1][::-1, ::-1], ann.pages[0]),
    )
    assert "Pages read: 3. Already read before: 3." in scan("one.pdf", *later)
    run("mark", "quiz")
    assert grades() == {"s0042": "6", "s0077": "2", "s0100": "missing"}
    feedback = Path("quiz/marks/students/s0042/feedback.html").read_text("utf-8")
    assert feedback.count("data:image/jpeg") == 2 and ">4 / 4</text>" in feedback


def test_doubtful_ticks_and_writing_wait_until_they_are_typed(run, printed, scan):
    printed()
    script = Script("quiz/papers/A.pdf").sign("0042").mark("1a", "b", how="faint tick")
    script.mark("2a", "a", "c").mark("2a", "b", how="tick+strike").write("3a", "1").write(
        "4a", "So"
    )
    assert "Boxes in doubt: 2." in scan(save("one.pdf", *script.pages), "--in-order")
    run("mark", "quiz")
    assert result("0042")["awaiting"] == ["Q1a", "Q2a", "Q3a", "Q4a"]
    Path("typed.csv").write_text("Student,Q1a,Q2a,Q3a,Q4\n0042,b,a c,1,2.5\n")
    run("mark", "quiz", "typed.csv")
    assert grades() == {"0042": "8.5"}


def test_numbered_copies_are_found_by_their_grid_and_the_roster(run, printed, scan):
    printed("--versions", 2, "--copies", 3)
    copies = [Script("quiz/print.pdf", 2 * n, 2) for n in range(3)]
    assert [copy.layout.code[0] for copy in copies] == ["A", "B", "A"]
    for copy, student, tick in zip(copies, ("0042", "77", "0999"), "bab", strict=True):
        copy.sign(student).mark("1a", tick)
    pages = [copy.pages[side] for side in (1, 0) for copy in copies]
    scan(save("all.pdf", *pages), "--roster", "class.csv")
    assert problems().count("The ID 0999 is not that of one student on the roster.") == 2
    assert "Scanned pages without a student: 2." in run("mark", "quiz")
    assert grades() == {"s0042": "2", "s0077": "0"}


def test_unnumbered_copies_are_joined_only_on_a_persons_word(run, printed, scan):
    printed()
    ann = Script("quiz/papers/A.pdf").sign("0042").mark("1a", "b").write("4a", "Because")
    bo = Script("quiz/papers/A.pdf").sign("0077").mark("1a", "b")
    assert "--in-order" in scan(save("backwards.pdf", *(ann.pages + bo.pages)[::-1]))
    scan("backwards.pdf", "--in-order")
    run("mark", "quiz")
    assert grades() == {"0042": "review", "0077": "2"}


def test_two_scripts_with_one_id_get_no_mark(run, printed, scan):
    printed("--copies", 2)
    one, other = (Script("quiz/print.pdf", n, 2).sign("0042").mark("1a", "b") for n in (0, 2))
    scan(save("all.pdf", *one.pages, *other.pages))
    assert problems() == ["Another script also has the ID 0042."] * 4
    assert "No scanned page has a student" in run("mark", "quiz", status=2)


def test_an_answer_form_needs_no_person(run, printed, scan):
    Path("quiz.toml").write_text(QUIZ.replace('{ text = "Why?", points = 3, lines = 20 },', ""))
    printed("--form")
    script = Script("quiz/papers/A.pdf").sign("0042")
    script.mark("1a", "b", how="fill").mark("2a", "a", "c", how="fill").mark("3a", "-", how="fill")
    for place, digit in zip((1, 0, -1), "125", strict=True):
        script.mark("3a", digit, how="fill", place=place)
    assert "Next: arad mark" in scan(save("form.png", script.pages[-1]))
    run("mark", "quiz")
    assert grades() == {"0042": "7"}


def test_a_paper_that_was_reworded_after_printing_is_still_read(run, printed, scan):
    printed("--roster", "class.csv")
    ann = Script("quiz/papers/s0042.pdf").mark("1a", "b")
    Path("quiz.toml").write_text('subtitle = "This moves every box down."' + QUIZ)
    printed("--roster", "class.csv")
    scan(save("ann.pdf", *ann.pages))
    run("mark", "quiz")
    assert grades()["s0042"] == "2"
    assert "has entries" in run("exam", "quiz.toml", "--replace", status=2)


def test_what_cannot_be_read_is_named_and_the_rest_is_kept(run, printed, scan):
    printed("--roster", "class.csv")
    run("exam", "quiz.toml", "--out", "other")
    ann, stray = Script("quiz/papers/s0042.pdf"), Script("other/papers/A.pdf", exam="other")
    covered = ann.mark("1a", "b").pages[0].copy()
    top = round(ann.spots("2a")[0].y * 200 / 72)
    covered[top - 10 : top + 40, 100:1500] = 255
    good = save("good.pdf", covered, stray.pages[0], ann.pages[0][200:-200])
    Path("cut.pdf").write_bytes(Path(good).read_bytes()[:3000])
    Path("photo.heic").write_bytes(b"\0\0\0\x18ftypheic")
    said = " ".join(scan("cut.pdf", "photo.heic", good, status=2).split())
    assert "cut.pdf cannot be read" in said and "photo.heic is not a PDF" in said
    listed = {row["scan"]: row["problem"] for row in rows("quiz/scans/to-check.csv")}
    assert "cannot be seen" in listed["good.pdf, page 1"]
    assert "not printed from this exam" in listed["good.pdf, page 2"]
    assert "No code" in listed["good.pdf, page 3"]


def test_a_scan_that_may_have_lost_pencil_marks_is_refused(printed, scan):
    printed("--roster", "class.csv")
    page = Script("quiz/papers/s0042.pdf").pages[0]
    assert "black and white" not in scan(save("grey.pdf", page))
    refusal = scan(save("fax.pdf", page > 160), status=2)
    assert "Pages read: 0." in refusal and "black and white" in refusal
    assert "Pages read: 1." in scan("fax.pdf", "--in-pen")


def test_papers_without_codes_are_refused(printed, scan):
    printed()
    shutil.rmtree("quiz/layouts")
    assert "without page codes" in scan(status=2)
