"""The site after a reload, Back, a second tab, a link typed by hand, or trouble at the server."""

import functools
import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from problem_bank.site import write_site
from tests.problem_bank.site.browsing import (
    believing,
    check,
    fill_in,
    first_problem,
    sets_of,
    shape,
    shown_verdicts,
    visit,
)

pytestmark = pytest.mark.xdist_group("site")


def rows(page):
    return [row.split() for row in page.locator("td .sequence").all_inner_texts()[:2]]


def test_the_figure_and_the_solution_go_on_where_they_were(page, site):
    visit(page, site, "bfs-trace")
    shape(page, "A").click()
    page.click("[data-tool=next]")
    page.reload()
    shape(page, "B").click()
    assert rows(page) == [["A"], ["B"]]
    page.click("summary")
    expect(page.locator(".arad-player")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    page.reload()
    expect(page.locator(".ap-count")).to_contain_text("Step 2 of")


def test_back_returns_to_the_same_place_in_the_list(page, site):
    page.goto(site)
    card = page.locator("[href*=forward-checking]")
    card.click()
    page.wait_for_selector(".board")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(card).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0


def test_progress_that_version_0_1_0_saved_opens(page, site):
    problem = first_problem("bfs-trace")
    answers = [problem.fields[0].key] + [None] * (len(problem.fields) - 1)
    saved = {"answers": answers, "checked": True, "status": "tried", "slips": [], "format": 1}
    page.goto(site)
    entry = [f"arad-practice:{problem.fingerprint()}", json.dumps(saved)]
    page.evaluate("entry => localStorage.setItem(...entry)", entry)
    visit(page, site, "bfs-trace")
    assert shown_verdicts(page)[:2] == ["right", "blank"]
    shape(page, "G").click()
    assert rows(page) == [list(problem.fields[0].key), ["G"]]


@pytest.mark.parametrize("name", ["minimax", "cutoff-evaluation", "chess-material"])
def test_a_value_box_does_not_take_the_click_that_picks_a_move(page, site, name):
    move = next(cell for cell in first_problem(name).fields if cell.id == "move")
    visit(page, site, name)
    while move.prompt not in page.inner_text(".prompt"):
        page.click("[data-tool=next]")
    shape(page, move.key).click(timeout=10_000)
    expect(page.get_by_role("radio", name=move.key, exact=True)).to_be_checked()


def test_starting_again_goes_to_the_first_question_and_can_be_undone(page, site):
    visit(page, site, "bfs-trace")
    first = page.inner_text(".prompt")
    shape(page, "A").click()
    page.click("[data-tool=next]")
    shape(page, "B").click()
    page.dblclick(".clear")
    assert (page.inner_text(".prompt"), rows(page)) == (first, [["not", "answered"]] * 2)
    page.reload()
    page.click(".restore")
    assert rows(page) == [["A"], ["B"]]


def test_a_verdict_goes_with_the_answer_that_it_followed_from(page, site):
    problem = first_problem("puzzle-heuristics")
    visit(page, site, "puzzle-heuristics")
    fill_in(page, problem, believing(problem, "") | {"h2": "90", "bound": "90"})
    check(page)
    assert shown_verdicts(page) == ["right", "wrong", "follow-through", "right"]
    page.get_by_label("What is h2?").fill("91")
    assert shown_verdicts(page) == ["right", "", "", "right"]


def test_a_link_opens_its_problem_or_says_why_not(page, site):
    page.goto(f"{site}#kind=Minimax&level=Hard&number=1")
    expect(page.locator(".levels [aria-current]")).to_have_text("Hard")
    for link, cause in [
        ("kind=minimax&level=hard&number=2", "the last at that level is 1"),
        ("kind=minimax&level=tough", "the level “tough”"),
        ("kind=maximin", "the kind “maximin”"),
    ]:
        page.goto(f"{site}#{link}")
        expect(page.locator(".notice")).to_contain_text(cause)


def test_romania_is_legible_on_a_phone_and_worded_for_a_screen(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}#kind=astar-trace&level=well-known&number=2")
    expect(page.locator("h1")).to_have_text("A* search: Romania whole")
    expect(page.locator(".overflows")).to_be_visible()
    assert page.locator(".board .label text").first.evaluate("t => 13 * t.getScreenCTM().a") >= 10
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "write none" not in page.inner_text("main")


class Moody(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.mood == "failing":
            self.send_error(503)
        elif self.server.mood == "stalled":
            self.server.ending.wait()
        else:
            super().do_GET()


@pytest.fixture
def server(tmp_path):
    write_site(sets_of("minimax"), tmp_path, "Practice")
    handler = functools.partial(Moody, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.mood, server.ending = "well", threading.Event()
        server.home = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.ending.set()
        server.shutdown()


def test_two_tabs_keep_each_others_answers(page, server):
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        visit(tab, server.home, "minimax")
    for place, tab in enumerate(tabs):
        tab.fill(f'[data-field="{place}"] input', str(70 + place))
    page.reload()
    for tab in tabs:
        for place in (0, 1):
            expect(tab.locator(f'[data-field="{place}"] input')).to_have_value(str(70 + place))


def test_a_saved_site_works_while_the_server_fails_stalls_or_is_gone(page, server):
    page.goto(server.home)
    page.click(".keep")
    expect(page.locator(".kept")).to_contain_text("Saved.", timeout=30_000)
    for server.mood, level in [("failing", "easy"), ("stalled", "medium"), ("gone", "hard")]:
        if server.mood == "gone":
            server.shutdown()
            server.socket.close()
        page.goto("about:blank")
        visit(page, f"{server.home}index.html", "minimax", level)
        assert "not answered" in check(page)
