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
    Storyboard,
    Trace,
    board,
    fit,
    player,
    player_page,
    to_svg,
    trace_player,
    tree_figure,
)
from problem_bank.generate import generate, named, typed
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
    for key in ["Tab", "Tab", "Tab", "Enter", "End"]:
        page.keyboard.press(key)
    assert page.locator(".ap-why:visible").all_inner_texts() == ["Start."]
    assert page.inner_text("[aria-pressed=true]") == "Two"


def test_keys_still_step_after_a_click_and_a_reload_keeps_the_step(page, tmp_path):
    traces = [Trace("One", tuple(FRAMES[:1])), Trace("Two", tuple(FRAMES))]
    body = trace_player(traces, TREE) + "<details><summary>More</summary></details><input>"
    (tmp_path / "page.html").write_text(player_page("Steps", body), encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    page.click("text=Two")
    page.click("summary")
    for key in ["PageDown", "ArrowRight", "PageUp"]:
        page.keyboard.press(key)
    page.press("input:not([type])", "ArrowRight")  # typing is left alone
    page.reload()
    assert page.locator(".ap-why:visible").all_inner_texts() == ["Read A."]
    assert page.locator("[data-id=r]:visible").text_content() == "3"


def flood(steps):
    story, cells = Storyboard(), board([[""] * 30] * 20)
    for done, cell in enumerate(cells[:steps], 1):
        story.step("Expand.", {"Expanded": " 😀".join(c.id for c in cells[:done])}, cell.id)
        story.marks[cell.id] = "done"
    return story.trace(f"{steps} steps", figure=fit(cells, "A maze"))


def test_two_long_traces_play_side_by_side_and_stay_small(page):
    long, short = flood(500), flood(200)
    html = trace_player([long, short], together=True, autoplay=True, pace=2000)
    assert len(html) - 2 * len(to_svg(long.figure)) < 700 * 150
    page.set_content(player_page("Race", html))
    page.wait_for_selector("text=Step 500 of 500")
    page.locator(".ap-slider").fill("300")
    left, right = page.locator(".ap-panel").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert [panel.locator("[data-mark=done]").count() for panel in (left, right)] == [300, 199]
    assert left.locator("dd").text_content() == long.frames[300].state["Expanded"]


def test_a_player_that_opens_late_can_go_back(page):
    table = (("Row", "x", "y"), ("1", "7", "8"))
    frames = (Frame("None."), Frame("One.", filled=1), Frame("Both.", texts={"r": "5"}, filled=2))
    page.set_content(trace_player([Trace("Table", frames, table=table)], TREE, start=-1))
    assert page.locator("td span:visible").all_inner_texts() == ["7", "8"]
    page.keyboard.press("ArrowLeft")
    assert page.locator("td span:visible").all_inner_texts() == ["7"]
    assert page.text_content("[data-id=r]") == ""


# Over every step of the first mode: the smallest text, and the most that is out of sight.
FIT = """() => {
  const [player] = aradPlayer.setUp(), panel = player.shown[0].root;
  let hidden = 0;
  for (let step = 0; step <= player.last; step++) {
    player.draw(step);
    const boxes = [...panel.querySelectorAll(".ap-figure, .ap-side")];
    hidden = Math.max(hidden, panel.getBoundingClientRect().bottom - innerHeight, ...boxes.flatMap(
      box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]));
  }
  return [hidden, Math.min(...[...panel.querySelectorAll(".ap-figure text")].map(
    text => text.getAttribute("font-size") * text.getScreenCTM().a))];
}"""


@pytest.mark.parametrize(("width", "height", "pixels"), [(1280, 720, 11), (1920, 1080, 16)])
def test_the_largest_problems_fit_the_first_screen_and_grow_with_it(page, width, height, pixels):
    bank, twig = Bank(), "[1, 12, 3]"
    limb = f"[{twig}, {twig}, {twig}]"
    page.set_viewport_size({"width": width, "height": height})
    for problem in [
        named(bank["astar-trace"], "romania-whole"),
        typed(bank["alpha-beta"], f"[{limb}, {limb}, {limb}]"),
        generate(bank["value-iteration"], 0, "hard"),
        generate(bank["forward-checking"], 0, "hard"),
    ]:
        page.set_content(problem_page(problem))
        hidden, smallest = page.evaluate(FIT)
        assert (hidden, smallest >= pixels) == (0, True), (problem.kind, smallest)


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
