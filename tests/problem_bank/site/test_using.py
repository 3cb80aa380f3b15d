"""The site in a real browser, as a student uses it."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from problem_bank.figures import Frame, Node, Trace, fit
from problem_bank.kind import Kind
from problem_bank.parts import Choice, Number, Order, Table, Ticks
from problem_bank.problem import Grid, Problem
from problem_bank.site import ProblemSet, write_site
from tests.problem_bank.site.browsing import (
    BANK,
    believing,
    check,
    fill_in,
    first_problem,
    shape,
    shown_verdicts,
    visit,
)

pytestmark = pytest.mark.xdist_group("site")

PHONE = {"width": 360, "height": 740}


def violations(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(
        """async () => (await axe.run({resultTypes: ["violations"]})).violations
             .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""
    )


def test_every_kind_can_be_solved_through_its_controls_and_fits_a_phone(page, site):
    page.set_viewport_size(PHONE)
    for name in BANK.names():
        problem = first_problem(name, "hard")
        visit(page, site, name, "hard")
        fill_in(page, problem, believing(problem, ""))
        page.evaluate("document.querySelector('form').requestSubmit()")
        assert set(shown_verdicts(page)) == {"right"}, name
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name


def test_bounds_are_typed_and_leaves_clicked_on_the_figure(page, site):
    problem = first_problem("alpha-beta")
    visit(page, site, "alpha-beta")
    bounds = [cell for cell in problem.fields if cell.at]
    shape(page, bounds[0].at.split(".")[0]).click()
    for cell in bounds:
        page.keyboard.type(f"{cell.key}\n")
    for cell in problem.fields[len(bounds) : -1]:
        expect(page.locator(".prompt")).to_contain_text(cell.prompt)
        for option in cell.key:
            shape(page, option).click()
        if not cell.key:
            page.click("[data-tool=none]")
        page.click("[data-tool=next]")
    page.get_by_label(problem.fields[-1].prompt).fill(problem.fields[-1].key)
    assert "All right" in check(page)


def test_a_partly_right_list_is_shown_with_its_share(page, site):
    problem = first_problem("game-tree")
    cell = max((c for c in problem.fields if c.type == "ticks"), key=lambda c: len(c.key))
    visit(page, site, "game-tree")
    fill_in(page, problem, believing(problem, "") | {cell.id: cell.key[1:]})
    assert "1 partly right" in check(page)
    share = round(100 - 100 / len(cell.key))
    expect(page.locator(".field[data-verdict=partial]")).to_contain_text(f"Partly right ({share}%)")


def test_a_leaf_goes_to_the_question_that_can_use_it(page, site):
    visit(page, site, "alpha-beta")
    shape(page, "A").click()
    expect(page.locator(".prompt")).to_contain_text("Which leaves")
    expect(shape(page, "A")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("checkbox", name="A", exact=True)).to_be_checked()
    shape(page, "A").click()
    expect(page.get_by_role("checkbox", name="A", exact=True)).not_to_be_checked()


def test_a_frontier_is_built_and_edited_by_clicking(page, site):
    visit(page, site, "bfs-trace")
    for name in "SABG":
        shape(page, name).click()
    page.click("[data-tool=undo]")
    page.get_by_label("Remove A, item 2").click()
    assert page.inner_text(".so-far") == "S, B"
    expect(shape(page, "B")).to_have_attribute("data-badge", "2")


def press_until(page, key, selector):
    for _ in range(150):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {selector}")


def test_a_problem_is_picked_solved_and_stepped_through_by_keyboard(page, site):
    problem = first_problem("astar-trace", "easy")
    page.goto(site)
    press_until(page, "Tab", "[href*=astar-trace]")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(problem.title)
    for place, cell in enumerate(problem.fields[:-1]):
        press_until(page, "Shift+Tab" if place else "Tab", ".target")
        for option in cell.key:
            press_until(page, "ArrowRight", f"[data-shape={option}]")
            page.keyboard.press("Enter")
        press_until(page, "Tab", "[data-tool=next]")
        page.keyboard.press("Enter")
    press_until(page, "Tab", ".field > input")
    page.keyboard.type(f"{problem.fields[-1].key}\n")
    assert "All right" in page.inner_text(".result")
    press_until(page, "Tab", "summary")
    page.keyboard.press("Enter")
    page.wait_for_selector(".ap-panel")
    press_until(page, "Tab", ".arad-player")
    page.keyboard.press("ArrowRight")
    assert page.text_content(".ap-why") == problem.traces[0].frames[1].why


def test_a_misconception_is_named_and_progress_is_remembered(page, site):
    problem = first_problem("minimax", "easy")
    slug = next(iter(problem.fields[0].mistakes))
    visit(page, site, "minimax", "easy")
    fill_in(page, problem, believing(problem, slug))
    assert problem.misconceptions[slug] in check(page)
    before = shown_verdicts(page)
    page.reload()
    page.wait_for_selector(".score")
    assert shown_verdicts(page) == before
    page.click(".clear")
    fill_in(page, problem, believing(problem, ""))
    check(page)
    page.goto(site)
    expect(page.locator("[href*='=minimax&']")).to_contain_text("1 of 1 solved")
    expect(page.locator(".slips")).to_contain_text(problem.misconceptions[slug])
    page.once("dialog", lambda dialog: dialog.accept())
    page.click(".forget")
    expect(page.locator(".tally")).to_contain_text("solved 0 of")


def test_it_works_where_storage_is_blocked(page, site):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    problem = first_problem("node-counts")
    visit(page, site, "node-counts")
    fill_in(page, problem, believing(problem, ""))
    check(page)
    page.click("header a")
    expect(page.locator(".tally")).to_contain_text("solved 1 of")
    expect(page.locator(".storage")).to_contain_text("not letting the site save")


def test_only_the_chosen_problems_are_loaded_and_nothing_from_outside(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}#kind=gone&number=99")
    page.get_by_label("Games").check()
    page.get_by_label("Hard").check()
    expect(page.locator(".topics h2")).to_have_text(["Games"])
    page.click("[href*='=minimax&']")
    page.wait_for_selector(".board")
    assert all(url.startswith(site.removesuffix("index.html")) for url in asked)
    assert [url.split("/")[-1].split(".")[0] for url in asked if "/data/" in url] == [
        "minimax-hard"
    ]


# Between them, these have every control, both layouts and a player with modes.
AUDITED = ["alpha-beta", "astar-trace", "heuristic-check", "search-properties", "true-or-false"]


def audit(page, site, name):
    problem = first_problem(name, "easy")
    visit(page, site, name, "easy")
    fill_in(page, problem, believing(problem, next(iter(problem.misconceptions))))
    check(page)
    page.click("summary")
    page.wait_for_selector(".solution h2")
    return violations(page)


def test_axe_finds_nothing(page, site):
    for number, name in enumerate(AUDITED):
        page.set_viewport_size(PHONE if number % 2 else {"width": 1280, "height": 800})
        assert audit(page, site, name) == [], name
    page.click("header a")
    page.wait_for_selector(".slips li")
    assert violations(page) == []


def test_text_stays_text(page, tmp_path):
    text = "\"'></script><u>é & ü</u>"
    shared = {"mistakes": {text: "b"}, "texts": {"b": text}, "reasons": {"b": text}}
    parts = (
        Choice(text, text, text, (text, "b"), on_figure=True, **shared),
        Order("order", text, (text,), (text, "b"), at=text),
        Table("t", text, (text, "<u"), ((text, Number("n", "", 1, at=text)),)),
        Ticks("ticks", text, (), (text, "b")),
    )
    problem = Problem(
        (text, Grid((text,), ((text,),))),
        parts,
        (text,),
        figure=fit([Node(text, 0, 0, text), Node("b", 0, 120, "b")], text),
        traces=(Trace(text, (Frame(text, {text: text}),)),),
        title=text,
        name=text,
        misconceptions={text: text},
    )
    kind = type("Odd", (Kind,), {"name": f"../{text}", "title": text, "topic": text})
    write_site([ProblemSet(kind, text, [problem])], tmp_path, text)
    page.goto((tmp_path / "index.html").as_uri())
    assert page.inner_text("header") == page.inner_text(".cards b") == text
    page.click(".cards a")
    page.wait_for_selector("form")
    fill_in(page, problem, {text: "b", "order": (text,), "n": "1", "ticks": (text,)})
    assert text in check(page)
    assert shown_verdicts(page) == ["wrong", "right", "right", "wrong"]
    page.click("summary")
    page.wait_for_selector(".ap-why")
    assert page.locator("u").count() == 0
