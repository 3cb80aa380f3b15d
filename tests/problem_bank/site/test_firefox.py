"""What is most likely to differ between browsers: layout, pointer, keys, history and marking."""

import json
import shutil

import pytest

from problem_bank.marking import mark
from tests.problem_bank.site.browsing import BANK, believing, first_problem
from tests.problem_bank.site.firefox import firefox_tab

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not on PATH")
    with firefox_tab(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def test_a_problem_is_solved_on_the_figure_and_survives_a_reload(tab, site):
    *values, move = first_problem("minimax", "easy").fields
    tab.open(f"{site}#kind=minimax&level=easy&number=1")
    tab.click('[data-slot="0"]')
    tab.press(*(key for cell in values for key in [*cell.key, "Enter"]))
    tab.reload()
    tab.click(f'.target[data-shape="{move.key}"]')
    tab.click("button.primary")
    assert tab.read(".score") == "✓ All right."


def test_the_player_fits_steps_plays_and_keeps_its_step(tab, site):
    tab.open("about:blank")
    tab.open(f"{site}#kind=astar-trace&level=well-known&number=2")
    tab.click("summary")
    box = tab.read(".arad-player", "getBoundingClientRect()")
    assert 0 <= box["top"] < box["bottom"] <= 720
    assert tab.read(".ap-figure", "scrollWidth") == tab.read(".ap-figure", "clientWidth")
    tab.press("End", "ArrowLeft", "ArrowLeft", "PageDown")
    tab.reload()
    assert tab.read(".ap-count") == "Step 6 of 7"
    tab.click(".ap-play")
    assert tab.read('.ap-figure [data-id="Bucharest"][data-mark=chosen]') == "Bucharest"


def test_every_kind_is_marked_as_in_python(tab, site):
    tab.open(site)
    for name in BANK.names():
        problem = first_problem(name, "easy")
        sheet = believing(problem, next(iter(problem.misconceptions)))
        sent = [[sheet[c.id]] if c.type == "choice" else sheet[c.id] for c in problem.fields]
        file = f"CATALOGUE.kinds.find(kind => kind.name === '{name}').sets[0].file"
        marks = tab.evaluate(f"verdicts((await load({file}))[0].fields, {json.dumps(sent)})")
        wanted = [(m.verdict, m.mistake) for m in mark(problem, sheet).fields]
        assert [(m["verdict"], next(iter(m["mistakes"]), None)) for m in marks] == wanted
