"""Words the three questions on a run, and writes out the run as their solution."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from autograder.portable.question import PreparedQuestion
from autograder.portable.tracing.steps import Step
from problem_bank.parts import Choice, Order
from problem_bank.problem import Grid, Problem

from .asking import Moment, Watch, orders
from .listing import Listing, Place, beside

KIND = "own-code"
MEASURES = ("steps", "values in order", "step asked about", "steps after the edit", "lines")


class Edited(NamedTuple):
    place: Place
    line: str
    order: list[str]  # that the watch then sees
    steps: list[Step]


def pose(
    question: PreparedQuestion,
    instance: str,
    listing: Listing,
    steps: list[Step],
    watch: Watch,
    asked: Moment,
    edited: Edited,
) -> Problem:
    numbers = {place: number for number, place in enumerate(listing, 1)}
    order = orders(steps, listing)[watch]
    options = tuple(sorted({*order, *edited.order}, key=lambda value: (len(value), value)))
    when = f"line {numbers[watch.place]} has just run"
    when = f"`{watch.function}` is called" if watch.event == "call" else when
    first = f"Each time that {when}, note the value of `{watch.name}`. List those values in order."
    third = (
        f"Suppose that line {numbers[edited.place]} were `{edited.line}` instead. "
        "What would your answer to the first part then be?"
    )
    statement = (
        f"On the left is code that you handed in. `{question.name}` is called on the instance on "
        "the right, whose lists come in the order shown. Follow the code as it is, right or wrong.",
        f"```\n{beside(listing, instance)}\n```",
    )
    parts = (
        Order("order", first, order, options, points=4),
        _value(asked, numbers),
        Order("edited", third, edited.order, options, partial=False, points=4),
    )
    solution = (
        *("Your code runs like this.", _table(steps, numbers)),
        *("With the changed line, it runs like this.", _table(edited.steps, numbers)),
    )
    counts = len(steps), len(order), asked.step.number + 1, len(edited.steps), len(listing)
    return Problem(
        statement,
        parts,
        solution,
        markdown=True,
        kind=KIND,
        title="Your own code",
        topic="Own code",
        measures=dict(zip(MEASURES, counts, strict=True)),
    )


def _value(asked: Moment, numbers: dict[Place, int]) -> Choice:
    step, turn, name, values = asked
    suffix = "th" if 10 < turn % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(turn % 10, "th")
    prompt = (
        f"What is `{name}` just after line {numbers[step.file, step.line]} has run "
        f"for the {turn}{suffix} time?"
    )
    # An option's letter must not be mistaken for a value such as the state 'A'.
    has_letters = any(len(value.strip("'")) == 1 and not value.isdecimal() for value in values)
    labels = tuple(("1234" if has_letters else ascii_lowercase)[: len(values)])
    texts = {label: f"`{value}`" for label, value in zip(labels, values, strict=True)}
    key = labels[values.index(step.variables[name])]
    return Choice("value", prompt, key, labels, texts=texts, points=2)


def _table(steps: Sequence[Step], numbers: dict[Place, int]) -> Grid:
    return Grid(("Step", "Line", "What happens"), tuple(_rows(steps, numbers)))


def _rows(steps: Sequence[Step], numbers: dict[Place, int]) -> Iterator[tuple[str, ...]]:
    """Yield a row for each step at which something changes."""
    calls: dict[int, dict[str, str]] = {}
    for step in steps:
        before = {} if step.event == "call" else calls.get(step.depth, {})
        calls[step.depth] = step.variables
        changed = [f"{n} = {v}" for n, v in step.variables.items() if before.get(n) != v]
        said = {"call": f"{step.function} begins", "return": f"returns {step.value}"}
        if happens := "; ".join(filter(None, [said.get(step.event), *changed])):
            yield str(step.number + 1), str(numbers.get((step.file, step.line), "")), happens
