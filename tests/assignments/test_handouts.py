"""What the four handouts show is true, legible and complete."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from autograder.course.lookup import bundled_names, find_assignment
from autograder.course.package import given_sources, student_sources
from autograder.release.build import write_kit
from autograder.release.handout import handout
from autograder.release.handout_page import PAGE, handout_files
from autograder.release.illustrations import shown_in
from autograder.release.notebook_layout import TRY_IT, notebook_document
from autograder.release.sections import RUBRIC, markdown_blocks
from problem_bank.figures import overlaps

pytestmark = pytest.mark.parametrize("name", bundled_names())


def assert_prints_what_it_says(programs, assignment, folder, *, solved):
    sources = given_sources(assignment) | student_sources(assignment, solved=solved)
    write_kit(sources, folder / assignment.name)
    script = f"for program in {programs!r}: exec(program, {{}})"
    done = subprocess.run(
        [sys.executable], input=script, cwd=folder, capture_output=True, text=True
    )
    promised = re.findall("# => (.*)", "\n".join(programs))
    assert len(promised) >= len(assignment.rubrics)
    assert (done.stderr, done.stdout.splitlines()) == ("", promised)


def test_each_example_prints_what_the_handout_says(name, tmp_path):
    assignment = find_assignment(name)
    programs = [code for *_, code in markdown_blocks(handout(assignment), "code") if "# =>" in code]
    assert_prints_what_it_says(programs, assignment, tmp_path, solved=True)


def test_in_a_notebook_the_examples_run_on_the_answers_in_its_cells(name, tmp_path):
    assignment = find_assignment(name)
    cells = notebook_document(assignment, solved=True)["cells"]
    assert any("(#The-contract)" in cell["source"] for cell in cells)
    kept = [cell for cell in cells if cell["id"].startswith(("opening", "answer-", "example-"))]
    program = re.sub("from _arad.*", "", "\n".join(cell["source"] for cell in kept))
    assert_prints_what_it_says([program], assignment, tmp_path, solved=False)


def test_each_question_has_a_worked_example_and_one_to_try(name):
    assignment = find_assignment(name)
    *questions, _ = handout(assignment).split(RUBRIC)
    assert len(questions) == len(assignment.rubrics)
    assert all("**Worked example.**" in text and TRY_IT in text for text in questions)


def test_each_step_is_legible_and_names_shapes_that_exist(name):
    assignment = find_assignment(name)
    for path, trace in shown_in(assignment, handout(assignment)).items():
        shapes = {shape.id for shape in trace.figure.shapes}
        for frame in trace.frames:
            assert not overlaps(trace.figure, frame.texts), path
            assert {*frame.marks, *frame.texts} <= shapes, path


def test_the_page_opens_on_the_first_task_and_plays_with_no_network(name, page):
    assignment = find_assignment(name)
    page.on("request", lambda request: pytest.fail(request.url))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.set_content(handout_files(assignment, handout(assignment))[PAGE])
    task = page.locator("p", has_text=assignment.rubrics[0].name).first.bounding_box()
    assert task["y"] + task["height"] < 720
    page.locator("[data-move=next]").first.click()
    assert page.locator(".ap-count").first.inner_text().startswith("Step 2 ")
    broken = "links => links.filter(a => !document.getElementById(a.hash.slice(1))).length"
    assert page.eval_on_selector_all("a", broken) == 0
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_question_that_is_set_alone_has_no_example_that_needs_another(name):
    assignment = find_assignment(name)
    names = {rubric.name for rubric in assignment.rubrics}
    for rubric in assignment.rubrics:
        imports = re.findall("(?m)^from .*", handout(replace(assignment, rubrics=(rubric,))))
        assert names & set(re.findall(r"\w+", " ".join(imports))) <= {rubric.name}
