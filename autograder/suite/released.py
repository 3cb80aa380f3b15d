"""Finds the problem that an answer sheet answers, even if its seed now gives another problem.

Each question's heading in a kit's sheet has a stamp that names its problem. The problem itself is
kept in the course when the kit is made.
"""

import contextlib
import json
import re

from autograder.common.disk import digest, drafting
from autograder.course.assignment import Written
from problem_bank.errors import BankError
from problem_bank.problem import OWN, Problem
from problem_bank.registry import Bank
from problem_bank.sources import find_problem
from problem_bank.storage import to_data

from .case_store import default_home, released_folder


def stamp(problem: Problem) -> str:
    """Name a problem by what students see of it, so that the name gives away no key."""
    asked = [(cell.id, cell.prompt, getattr(cell, "texts", None)) for cell in problem.fields]
    return digest([ascii((problem.statement, problem.figure and problem.figure.alt, asked))])[:8]


def heading(question: Written, problem: Problem) -> str:
    worth = f"{question.points:g} points"
    return f"# ---- {question.name}: {problem.title} ({worth}) [problem {stamp(problem)}]"


def keep_released(question: Written, problem: Problem) -> None:
    if _is_stored(question, problem):
        return
    with contextlib.suppress(OSError):  # a course may be read-only, and the stamp still protects it
        default_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        with drafting(released_folder(question) / f"{stamp(problem)}.json") as draft:
            draft.write_text(json.dumps(to_data(problem)), "utf-8")


def answered_problem(question: Written, current: Problem, sheet: str) -> Problem | None:
    """Return the problem that the text of `sheet` answers, or None if that cannot be known."""
    if _is_stored(question, current):
        return current
    pattern = rf"# ---- {question.name}: .*?(?:\[problem ([0-9a-f]{{8}})\])?\s*$"
    stamps = {found[1] for line in sheet.splitlines() if (found := re.match(pattern, line[:500]))}
    kept = {path.stem: path for path in released_folder(question).glob("*.json")}
    if stamps == {None}:  # Arad 0.1.0 wrote no stamp, and its bundled kinds gave other problems
        same_prompts = all(f"# {cell.prompt}" in sheet for cell in current.fields)
        return current if same_prompts and not _is_bundled_sample(question) else None
    if not stamps and not kept and not _is_bundled_sample(question):
        return current
    candidates = stamps or set(kept)  # a student may delete the headings
    if len(candidates) != 1:
        return None
    name = candidates.pop()
    if name == stamp(current):
        return current
    try:
        return find_problem(Bank(), str(kept[name]), None, None, None) if name in kept else None
    except BankError:
        return None


def _is_stored(question: Written, problem: Problem) -> bool:
    return problem.kind == OWN or question.kind.lower().endswith(".json")


def _is_bundled_sample(question: Written) -> bool:
    return question.problem is None and question.kind in Bank().names()
