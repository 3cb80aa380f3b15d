"""The files of a kit that hold its written questions."""

from html import escape
from itertools import groupby, starmap
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Written
from autograder.course.versions import version_for
from autograder.suite.released import heading, keep_released
from autograder.suite.written import SHEET, answer_label, written_problems
from problem_bank.figures import player_page
from problem_bank.page import question_html
from problem_bank.problem import Problem
from problem_bank.text import option_hint

PAGE = "written.html"

SOLVER = "solution"  # the ID whose versions a solved kit answers

_HOW = f"# The questions are in {PAGE}. Write each answer after its colon."
_GET_YOUR_SHEET = f"""\
# Each student has their own questions. Open {PAGE} and enter your username.
# Put the sheet that it gives you in place of this file, and write your answers there.
"""
_CHOOSER = f"""\
<p>Each student has their own questions. Enter the username, email address or student number that
your course knows you by. In a team, use any one member's.</p>
<noscript><p>This page needs JavaScript.</p></noscript>
<form><label>Your ID <input name="student" required maxlength="100" autocapitalize="none"></label>
<button>Show my questions</button></form>
<div id="yours" hidden><div id="questions"></div><h2>Your answer sheet</h2>
<p><a download="{SHEET}">Save your {SHEET}</a> in place of the one in the kit, or copy this text
into that file. Keep its first line, and write each answer after its colon.</p>
<textarea readonly rows="12" style="width: 100%" aria-label="Your answer sheet"></textarea></div>
"""


def written_files(assignment: Assignment) -> dict[str, str]:
    """The questions and a blank sheet. Neither holds a key, or the seed that leads to one."""
    problems = written_problems(assignment)
    for question, problem in problems.items():
        _require_chosen(question)
        keep_released(question, problem)
    if any(question.version for question in problems):
        sheet, body = _GET_YOUR_SHEET, _chooser(problems)
    else:
        sheet = "\n\n".join([_HOW, *starmap(_blanks, problems.items())]) + "\n"
        body = "".join(starmap(_section, problems.items()))
    return {SHEET: sheet, PAGE: player_page(f"{assignment.title}: answer in {SHEET}", body)}


def filled_sheet(assignment: Assignment) -> dict[str, str]:
    """Return a sheet that has the keys. Free text has no key, so it stays blank."""
    problems = written_problems(assignment)
    parts = [f"student: {SOLVER}" if any(question.version for question in problems) else _HOW]
    parts += [
        _blanks(question, problem, solved=True)
        for question, problem in problems.items()
        if question.version == version_for(SOLVER, question.name, question.versions)
    ]
    return {SHEET: "\n\n".join(parts) + "\n"}


def _section(question: Written, problem: Problem) -> str:
    return f"<h2>{escape(question.name)}</h2>{question_html(problem)}"


def _blanks(question: Written, problem: Problem, *, solved: bool = False) -> str:
    lines = [heading(question, problem)]
    for cell in problem.fields:
        key = f" {cell.show(cell.key)}" if solved and cell.type != "essay" else ""
        lines += [f"# {cell.prompt}{option_hint(cell)}", f"{answer_label(question, cell)}:{key}"]
    return "\n".join(lines)


def _chooser(problems: dict[Written, Problem]) -> str:
    """One kit serves the whole class, so its page holds every version and shows the right ones."""
    parts = [_CHOOSER]
    for name, versions in groupby(problems.items(), key=lambda pair: pair[0].name):
        templates = "".join(
            f'<template data-sheet="{escape(_blanks(question, problem))}">'
            f"{_section(question, problem)}</template>"
            for question, problem in versions
        )
        parts.append(f'<div data-question="{escape(name)}">{templates}</div>')
    script = Path(__file__).with_name("versions.js").read_text("utf-8")
    return f"{''.join(parts)}<script>{script}</script>"


def _require_chosen(question: Written) -> None:
    """Marking allows no seed, so that work on a kit that students already have is still marked."""
    if not (question.seed or question.problem):
        raise UsageError(
            f"{question.where} needs a seed, or every course would set the same problem every "
            'term. Add one such as seed = "autumn 2027". If students already have this question, '
            'add seed = "0", which keeps it.'
        )
