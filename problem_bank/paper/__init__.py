"""Problems on paper: questions, a key and worked solutions, as PDFs."""

from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from itertools import product
from pathlib import Path

from problem_bank.errors import BankError
from problem_bank.problem import Problem

from .booklet import SECTIONS, Booklet, Question
from .typeset import can_print, typeset, typeset_paper

__all__ = ["SECTIONS", "Booklet", "Question", "can_print", "typeset", "typeset_paper", "write_pdf"]

MOST_AT_ONCE = 200  # problems
IN_ONE_PART = 10  # typst remembers the last ten documents


def write_pdf(problems: Iterable[Problem], out: Path, title: str = "") -> None:
    """Write one PDF: the questions, then from a new page each the key and the solutions."""
    questions = tuple(Question(problem, problem.points) for problem in problems)
    if not questions:
        raise BankError("There are no problems to print.")
    titles = {question.problem.title for question in questions}
    title = title or (titles.pop() if len(titles) == 1 else "Problems")
    booklet = Booklet(title, questions, sources=True)
    pdf = typeset(booklet, *SECTIONS) if len(questions) <= MOST_AT_ONCE else _in_parts(booklet)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(pdf)


def _in_parts(booklet: Booklet) -> bytes:
    """Typeset a long booklet a part at a time, since typst takes megabytes for each problem."""
    from pypdf import PdfWriter

    writer, pdf = PdfWriter(), BytesIO()
    for section, start in product(SECTIONS, range(0, len(booklet.questions), IN_ONE_PART)):
        questions = booklet.questions[start : start + IN_ONE_PART]
        title = f"{booklet.title}, {start + 1} to {start + len(questions)}"
        part = replace(booklet, title=title, questions=questions, first_number=start + 1)
        writer.append(BytesIO(typeset(part, section)))
    writer.add_metadata({"/Title": booklet.title})
    writer.write(pdf)
    return pdf.getvalue()
