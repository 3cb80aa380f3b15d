"""What a notebook's check cells call."""

import importlib
from typing import Any

from autograder.intake.notebooks.cells import Cell, Unreadable

from .contents import contents
from .notebook_display import output
from .notebook_session import KIT, notebook_of, session_for, session_in
from .summary import summary_lines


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
    session = session_for(notebook, [question], KIT)
    result = session.mark(session.prepared(question), with_runs=True)
    if result.lines:
        shown = output([result], session.notes, session.footnote([result]))
        _ipython().display.display(shown, raw=True)
    else:
        print("Only grading checks this question.")


def check_saved() -> None:
    """Mark the notebook as it is on disk, which is what you will hand in. Save it first."""
    session = session_in(KIT)
    results = [session.mark(session.prepared(question)) for question in session.questions]
    lines = summary_lines(results, session.notes, session.footnote(results))
    print("\n".join(text for _, text in lines))


def _ipython() -> Any:
    return importlib.import_module("IPython")  # it is there wherever a notebook runs
