"""Problems on paper: questions, a key and worked solutions, as PDFs."""

from collections.abc import Iterable
from pathlib import Path

from problem_bank.errors import BankError
from problem_bank.problem import Problem

from .booklet import SECTIONS, Booklet, Question
from .typeset import can_print, typeset, typeset_paper

__all__ = ["SECTIONS", "Booklet", "Question", "can_print", "typeset", "typeset_paper", "write_pdf"]


def write_pdf(problems: Iterable[Problem], out: Path, title: str = "") -> None:
    """Write one PDF: the questions, then from a new page each the key and the solutions."""
    questions = tuple(Question(problem, problem.points) for problem in problems)
    if not questions:
        raise BankError("There are no problems to print.")
    titles = {question.problem.title for question in questions}
    title = title or (titles.pop() if len(titles) == 1 else "Problems")
    booklet = Booklet(title, questions, sources=True)
    pdf = typeset(booklet, *SECTIONS)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(pdf)
