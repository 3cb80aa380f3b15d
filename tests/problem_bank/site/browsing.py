"""Building small sites, and using them as a student does."""

import functools

from problem_bank.registry import Bank
from problem_bank.site import practice_sets

BANK = Bank()


@functools.cache
def sets_of(name):
    return list(practice_sets(BANK[name], 1))


def first_problem(name, level="medium"):
    return next(found.problems[0] for found in sets_of(name) if found.level == level)


def visit(page, site, name, level="medium"):
    page.goto(f"{site}#kind={name}&level={level}&number=1")
    page.wait_for_function(
        "name => document.querySelector('.numbers a')?.hash.includes(`kind=${name}&`)", arg=name
    )


def believing(problem, slug):
    """The answers of a student who holds one misconception."""
    return {cell.id: cell.mistakes.get(slug, cell.key) for cell in problem.fields}


def check(page):
    page.click("button.primary")
    return page.inner_text(".result")


def shape(page, name):
    return page.locator(f'.target[data-shape="{name}"]')


def shown_verdicts(page):
    return page.eval_on_selector_all("[data-field]", "all => all.map(box => box.dataset.verdict)")


FILL_IN = """answers => answers.forEach((answer, place) => {
  const box = document.querySelector(`[data-field="${place}"]`);
  const input = box.querySelector("[type=text], select");
  if (input) {
    input.value = answer;
    return input.dispatchEvent(new Event("input", {bubbles: true}));
  }
  for (const value of answer.length ? answer : ["none"]) {
    box.querySelector(`[data-add="${value}"], input[value="${value}"]`).click();
  }
})"""


def fill_in(page, problem, answers):
    """Work the form's own controls, all in one call."""

    def entry(cell):
        answer = answers[cell.id]
        if cell.type == "number":
            return cell.show(answer) if cell.same(cell.parse(cell.show(answer)), answer) else answer
        return [cell.options.index(o) for o in ([answer] if cell.type == "choice" else answer)]

    page.evaluate(FILL_IN, [entry(cell) for cell in problem.fields])
