from pathlib import PurePosixPath

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.intake.kinds import FileKind, kind_of
from autograder.portable.helpers import is_litter
from autograder.release.handout import handout
from autograder.release.handout_page import PAGE, handout_files
from tests.autograder.release.small import write_assignment

ILLUSTRATIONS = """\
from problem_bank.figures import Storyboard, board, fit

def still():
    return fit(board([["4"]]), "A [4] | <i>alone</i>")

def moving():
    story = Storyboard()
    story.step("Is a | b <script> *true*?", {"Cost": "$1 or $2"})
    return story.trace("One step", figure=still())

def bare():
    return Storyboard().trace("No figure")
"""


def files_of(folder, text):
    changes = {"handout.md": text, "illustrations.py": ILLUSTRATIONS}
    assignment = read_assignment(write_assignment(folder, changes))
    return handout_files(assignment, handout(assignment))


def test_a_trace_is_played_a_figure_is_drawn_and_their_text_stays_text(tmp_path):
    page = files_of(tmp_path, "{{ show('still') }}\n\n{{ show('moving') }}\n")[PAGE]
    assert "<figure><svg" in page and 'class="arad-player"' in page and "<img" not in page
    assert "<td>Is a | b &lt;script&gt; *true*?</td>\n<td>$1 or $2</td>" in page


def test_a_dropped_question_leaves_no_figure(tmp_path):
    assert set(files_of(tmp_path, "## A\n\n{{ show('still') }}\n\n{{ rubric('gone') }}")) == {PAGE}


def test_none_of_it_is_taken_for_a_students_work(tmp_path):
    figure, page = map(PurePosixPath, files_of(tmp_path, "{{ show('still') }}"))
    assert is_litter(figure.parts[0]) and kind_of(page.name) is FileKind.NO_WORK


def test_formulas_are_typeset_and_money_is_not(tmp_path):
    page = files_of(tmp_path, r"$x^2$ costs $5 or $10, and $\nonsense$ stays.")[PAGE]
    assert "<msup>" in page and "costs $5 or $10" in page and r"$\nonsense$" in page


@pytest.mark.parametrize(("name", "said"), [("absent", "must define"), ("bare", "has a figure")])
def test_a_missing_or_empty_illustration_is_explained(tmp_path, name, said):
    with pytest.raises(UsageError, match=said):
        files_of(tmp_path, f"{{{{ show('{name}') }}}}")
