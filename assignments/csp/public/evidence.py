"""Finds the known mistake that a solver's calls to `allows` show.

Here a choice is a variable with a value, and a question is one call about two choices. A look is a
run of questions about one choice, as forward checking makes. A trap is a case that only a solver
with a certain mistake takes long on; hidden/networks.py describes each.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from autograder.portable.checks import Run

Choice = tuple[Any, Any]  # a variable and a value
Question = tuple[Choice, Choice]

# In a trap, only a look at the whole domains of several variables asks this much about one choice.
LOOK_QUESTIONS, LOOK_VARIABLES = 30, 3
LOOK_BEGINS_WITHIN = 100  # repeats are not kept, so later on backing up can resemble a look


def questions(run: Run) -> list[Question]:
    """Return the first few different calls to `allows`, in the order in which they were made."""
    asked = getattr(run.record, "asked", [])
    choices = list(zip(asked[::2], asked[1::2], strict=True))
    return list(zip(choices[::2], choices[1::2], strict=True))


def compared_with(choice: Choice, asked: Sequence[Question]) -> list[list[Choice]]:
    """For each unbroken run of questions about `choice`, list what it was compared with."""
    runs = groupby(asked, lambda question: choice in question)
    return [[y if x == choice else x for x, y in run] for about_it, run in runs if about_it]


def assumes_not_equal(run: Run) -> bool:
    """Return whether it never called `allows`, although some constraint is not `!=`."""
    return any(sign != "!=" for _, sign, _ in run.case["rules"]) and not questions(run)


def swaps_values(run: Run) -> bool:
    """Return whether a question makes sense only with its two values exchanged."""
    case, held = run.case, dict(run.case["domains"])
    if run.question == "is_consistent":
        held |= {x: [a] for x, a in case["given"].items()}
    if "variable" in case:
        held[case["variable"]] = [case["value"]]
    return any(
        not (a in held[x] and b in held[y]) and b in held[x] and a in held[y]
        for (x, a), (y, b) in questions(run)
    )


def opening(asked: Sequence[Question]) -> Choice:
    """Return the choice that a search began with, if its first three questions agree on one."""
    common = set.intersection(*map(set, asked[:3])) if asked else set()
    return common.pop() if len(common) == 1 else (None, None)


def first_look(asked: Sequence[Question]) -> list[Choice]:
    """Return the first long run of choices that were all compared with one other choice."""
    ends = zip(asked[:LOOK_BEGINS_WITHIN], asked[LOOK_QUESTIONS - 1 :], strict=False)
    for choice in dict.fromkeys(each for start, end in ends for each in start if each in end):
        for others in compared_with(choice, asked):
            if len(others) >= LOOK_QUESTIONS and len(dict(others)) >= LOOK_VARIABLES:
                return others
    return []


def after_first_guest(run: Run) -> tuple[Any, list[Question]]:
    """In the trap `vetoes`, return the first variable assigned and the questions without it."""
    asked = questions(run)
    first, _ = opening(asked)
    return first, [(x, y) for x, y in asked if first not in (x[0], y[0])]


def prunes_past_a_wipeout(run: Run) -> bool:
    """In the trap `vetoes`, return whether it made a second choice after a domain was empty.

    Such a choice is compared with exactly what the first one left: every value but the first
    guest's name, for all variables but the two assigned and the empty one. Arc consistency, value
    ordering and tables of `allows` all ask other questions.
    """
    first, later = after_first_guest(run)
    guests = len(run.case["domains"])
    left = (guests - 3) * (guests - 2)
    look = first_look(later[:left])
    return len(look) == left and len(dict(look)) == guests - 3 and not _vetoes(first, look)


def _vetoes(guest: Any, choices: Sequence[Choice]) -> bool:
    return any(value == guest for _, value in choices)


def mistake_in_trap(run: Run) -> str | None:
    """Return the mistake of a search that used up its budget in a trap that empties a domain.

    In `vetoes`, any first assignment does that, so a question about other choices proves it.
    """
    trap, asked = run.case["trap"], questions(run)
    if trap in ("quarrel", "crowd") or not asked:
        return None
    first, later = after_first_guest(run)
    went_on = trap == "vetoes" and first is not None and later
    return "fc-no-wipeout-test" if went_on or not first_look(asked) else None
