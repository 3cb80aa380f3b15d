"""Finds the known mistake that a solver's calls to `allows` show.

Here a choice is a variable with a value, and a question is one call about two choices. A look is a
run of questions about one choice, as forward checking makes. A trap is a case that only a solver
with a certain mistake takes long on; hidden/networks.py describes each.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from autograder.portable.checks import Run

Choice = tuple[Any, Any]  # a variable and a value
Question = tuple[Choice, Choice]

# In a trap, only a look at the whole domains of several variables asks this much about one choice.
LOOK_QUESTIONS, LOOK_VARIABLES = 30, 3
LOOK_BEGINS_WITHIN = 100  # repeats are not kept, so later on backing up can resemble a look


def questions(run: Run, recorded_as: str = "asked") -> list[Question]:
    """Return the first few different calls to `allows`, in the order in which they were made."""
    asked = getattr(run.record, recorded_as, [])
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


def mistake_on_probe(run: Run) -> str | None:
    """Return the mistake that shows on the harness's `PROBE`, in any order of search."""
    asked = questions(run, "probe_asked")
    x, start = opening(asked)
    if start not in (1, 7):
        return None
    values = (1, 2, 3, 4) if start == 1 else (7, 6, 5, 4)
    # What x was compared with at first, under each of its first four values.
    looks = [next(iter(compared_with((x, a), asked)), []) for a in values]
    if run.question == "forward_checking_search":
        return _mistake_in_pruning(*looks)
    first, second, *_ = looks
    if not second:
        return None if run.record.probe_solved else "csp-first-value-only"
    # If failed values were unassigned, the next variable would begin with the same value as before.
    return "csp-no-unassign" if second[0][1] != first[0][1] else None


def _sizes(look: list[Choice]) -> list[int]:
    """Return how many values the look has of each variable in turn."""
    return [len(list(values)) for _, values in groupby(look, lambda choice: choice[0])]


def _mistake_in_pruning(
    first: list[Choice], second: list[Choice], wiping: list[Choice], after: list[Choice]
) -> str | None:
    """Name the mistake from the looks under a variable's first four values.

    In each of the first two, a correct search asks about all 7 values of both other variables.
    """
    if sorted(value for _, value in first[:4]) == [1, 3, 5, 7]:
        return "fc-remove-while-iterating"
    if _sizes(first) != [7, 7] or not second:
        return None
    if (sizes := _sizes(second)) == [7, 7]:
        return "fc-abandons-variable" if wiping and not after else None
    # A variable that still seems assigned is passed over, or is asked about one value.
    return "csp-no-unassign" if sizes[:2] in ([7], [1, 7]) else "fc-no-restore"


def gave_up(run: Run) -> bool:
    """Return whether the search stopped early on the long case, whose solution is all 9s.

    It did not if it tried 9, and was refused by a value that it had failed to unassign.
    """
    asked = questions(run)
    met = [value for others in compared_with((opening(asked)[0], 9), asked) for _, value in others]
    return not met or 9 in met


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


def _stays_after_a_veto(run: Run) -> bool:
    """Return whether it first ruled out all of a guest's values, but kept its first choice."""
    asked = questions(run)
    choice = _, vetoed = opening(asked)
    ruled_out = [(vetoed, value) for value in run.case["domains"].get(vetoed, ())]
    runs = compared_with(choice, asked[: len(ruled_out) + 1])
    return bool(ruled_out) and bool(runs) and runs[0][:-1] == ruled_out


def mistake_in_trap(run: Run) -> str | None:
    """Return the mistake of a search that used up its budget in a trap."""
    trap = run.case["trap"]
    if trap == "quarrel":
        return "csp-every-variable"
    if trap == "crowd":
        return "csp-check-at-end"
    if not (asked := questions(run)):
        return None
    if not (look := first_look(asked)):
        return "fc-no-wipeout-test" if _stays_after_a_veto(run) else "fc-in-name-only"
    values_seen = Counter(x for x, _ in look)
    if trap != "vetoes" or any(n < len(run.case["domains"][x]) for x, n in values_seen.items()):
        return None
    first, later = after_first_guest(run)
    deleted_nothing = _vetoes(first, [each for pair in later[:LOOK_QUESTIONS] for each in pair])
    return "fc-in-name-only" if deleted_nothing else "fc-no-wipeout-test"
