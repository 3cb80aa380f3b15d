"""The step player and the figures, in a real browser."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from problem_bank import figures
from problem_bank.figures import (
    Branch,
    Frame,
    Trace,
    player,
    player_page,
    to_svg,
    trace_player,
    tree_figure,
)
from problem_bank.generate import generate, named
from problem_bank.page import problem_page
from problem_bank.registry import Bank

TREE = tree_figure(Branch("r", "", [Branch("A", "3"), Branch("B", "5")], "square"), "A tree")
FRAMES = [
    Frame("Start."),
    Frame("Read A.", {"best": "3"}, {"A": "active"}, {"r": "3"}),
    Frame("Done.", {"best": "5"}, {"B": "chosen"}, {"r": "5"}),
]
COLLISIONS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
  const texts = [...svg.querySelectorAll("text")].filter(text => text.textContent);
  const ink = text => {  // the line box, less the leading above and below the letters
    const {x, y, width, height} = text.getBBox();
    return [x, y + height * .2, x + width, y + height * .8];
  };
  const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  return texts.flatMap((a, i) => texts.slice(0, i).filter(b => meet(ink(a), ink(b)))
    .map(b => [a.textContent, b.textContent]));
})"""


def test_keys_step_forward_and_back(page):
    page.set_content(player_page("Steps", player(FRAMES, TREE)))
    root, leaf = page.locator("[data-id=r] text"), page.locator("[data-id=A] .body")
    seen = []
    for key in ["ArrowLeft", "ArrowRight", "End", "ArrowRight", "ArrowLeft", "Home"]:
        page.keyboard.press(key)
        width = leaf.evaluate("shape => getComputedStyle(shape).strokeWidth")
        seen.append((page.inner_text(".ap-why"), root.text_content(), width))
    start, read, done = ("Start.", "", "1.4px"), ("Read A.", "3", "3.6px"), ("Done.", "5", "1.4px")
    assert seen == [start, read, done, done, read, start]


def test_players_on_one_page_are_independent(page):
    page.set_content(player_page("Steps", player(FRAMES, TREE) + player(FRAMES, start=1)))
    page.get_by_role("button", name="Next").last.click()
    assert page.locator(".ap-why").all_inner_texts() == ["Start.", "Done."]
    assert page.locator(".ap-state dd").all_inner_texts() == ["5"]
    page.keyboard.press("Home")
    assert page.locator(".ap-count").all_inner_texts() == ["Step 1 of 3"] * 2


def test_modes_are_reached_by_keyboard(page):
    traces = [Trace("One", tuple(FRAMES)), Trace("Two", tuple(FRAMES[::-1]))]
    page.set_content(player_page("Steps", trace_player(traces, TREE)))
    for key in ["Tab", "Tab", "Enter", "End"]:
        page.keyboard.press(key)
    assert page.locator(".ap-why:visible").all_inner_texts() == ["Start."]
    assert page.inner_text("[aria-pressed=true]") == "Two"


def test_text_stays_text(page):
    markup = '</script><b id="x">"&amp;'
    figure = tree_figure(Branch(markup, markup), markup)
    frames = [Frame(markup, {markup: markup}, {markup: "done"})] * 2
    page.set_content(player_page(markup, player(frames, figure, title=markup)))
    page.keyboard.press("End")
    assert page.inner_text(".ap-why") == page.text_content("svg text") == markup
    assert page.locator("b").count() == 0


def test_a_problems_page_plays_offline_and_fits_a_phone(page, tmp_path):
    file, requests = tmp_path / "page.html", []
    file.write_text(problem_page(named(Bank()["astar-trace"], "romania")), encoding="utf-8")
    page.set_viewport_size({"width": 360, "height": 640})
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert "Rimnicu Vilcea, which has the lowest f, 220 + 193 = 413" in page.inner_text(".ap-why")
    assert "Fagaras (415), Pitesti (417)" in page.inner_text(".ap-state")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert requests == [file.as_uri()]


def test_no_text_collides_as_the_browser_sets_it(page):
    problems = [generate(kind, 0, "hard") for kind in Bank()]
    views = [(t.figure or p.figure, t.frames[-1]) for p in problems for t in p.traces]
    page.set_content("".join(to_svg(figure, frame) for figure, frame in views if figure))
    assert page.evaluate(COLLISIONS) == []


def test_a_player_needs_frames():
    with pytest.raises(ValueError, match="no frames"):
        player([])


def test_a_copy_works_with_only_the_standard_library(tmp_path):
    shutil.copytree(Path(figures.__file__).parent, tmp_path / "copied")
    code = "import copied; print(copied.player([copied.Frame('Hello')]).count('Hello'))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path).strip() == b"2"


def test_a_game_tree_plays_in_four_modes(page):
    problem = generate(Bank()["game-tree"], 0)
    page.set_content(problem_page(problem))
    assert len(problem.traces) == 4
    for mode, trace in zip(page.locator("[data-mode]").all(), problem.traces, strict=True):
        mode.click()
        page.keyboard.press("End")
        assert page.text_content(".ap-why:visible") == trace.frames[-1].why
