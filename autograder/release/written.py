"""The files of a kit that hold its written questions."""

from html import escape

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Written
from autograder.suite.released import heading, keep_released
from autograder.suite.written import SHEET, answer_label, written_problems
from problem_bank.figures import player_page
from problem_bank.page import question_html
from problem_bank.text import option_hint

PAGE = "written.html"


def written_files(assignment: Assignment) -> dict[str, str]:
    """The questions and a blank sheet. Neither holds a key, or the seed that leads to one."""
    lines = [f"# The questions are in {PAGE}. Write each answer after its colon."]
    sections = []
    for question, problem in written_problems(assignment).items():
        _require_chosen(question)
        keep_released(question, problem)
        sections.append(f"<h2>{escape(question.name)}</h2>{question_html(problem)}")
        lines += ["", heading(question, problem)]
        for cell in problem.fields:
            lines += [f"# {cell.prompt}{option_hint(cell)}", f"{answer_label(question, cell)}:"]
    page = player_page(f"{assignment.title}: answer in {SHEET}", "".join(sections))
    return {SHEET: "\n".join(lines) + "\n", PAGE: page}


def _require_chosen(question: Written) -> None:
    """Marking allows no seed, so that work on a kit that students already have is still marked."""
    if not (question.seed or question.problem):
        raise UsageError(
            f"{question.where} needs a seed, or every course would set the same problem every "
            'term. Add one such as seed = "autumn 2027". If students already have this question, '
            'add seed = "0", which keeps it.'
        )
