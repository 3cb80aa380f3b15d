"""What a notebook's check cells call."""

import importlib
from typing import Any

from ..kit.contents import contents
from ..kit.sitting import Sitting
from ..kit.summary import summary_lines
from ..portable.marking import mark
from ..portable.results import QuestionResult
from .cells import Cell, Unreadable
from .display import output
from .sitting import KIT, notebook_of, sitting_for, sitting_in


def check(question: str) -> None:
    """Show the feedback on one question, as the cells that you have run define it.

    Your code runs in another process, so an endless loop ends and the kernel is left as it was.
    """
    if question not in contents().files:
        print(f"There is no question {question!r}. Try {', '.join(contents().files)}.")
        return
    typed = _ipython().get_ipython().history_manager.input_hist_raw
    try:
        notebook = notebook_of([Cell(f"cell In [{n}]", text, n) for n, text in enumerate(typed)])
    except Unreadable as error:
        print(f"What you have run {error}, which is too many to grade.")
        return
    if question not in notebook.homes:
        print(f"Run the cell that defines {question}, and then this one again.")
        return
    sitting = sitting_for(notebook, [question], KIT)
    result = _marked(sitting, question)
    if result.lines:
        shown = output([result], sitting.notes, sitting.footnote([result]))
        _ipython().display.display(shown, raw=True)
    else:
        print("Only grading checks this question.")


def check_saved() -> None:
    """Mark the notebook as it is on disk, which is what you will hand in. Save it first."""
    sitting = sitting_in(KIT)
    results = [_marked(sitting, question) for question in sitting.questions]
    lines = summary_lines(results, sitting.notes, sitting.footnote(results))
    print("\n".join(text for _, text in lines))


def _marked(sitting: Sitting, question: str) -> QuestionResult:
    return mark(sitting.paper(question), sitting.candidate)


def _ipython() -> Any:
    return importlib.import_module("IPython")  # it is there wherever a notebook runs
