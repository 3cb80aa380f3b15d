"""Finds the known mistake that one failing run proves, whatever style the code is written in."""

from typing import Any

from autograder.portable.checks import Run
from autograder.portable.plain import Opaque

from .harness_game import name

ACTION_ALONE = ("iterative_deepening_move", "mcts")  # the questions that return no value


def _noted(run: Run, sign: str) -> bool:
    return bool(getattr(run.record, sign, False))


def of_no_answer(run: Run) -> str | None:
    if run.case["kids"][0] == [] or run.case.get("depth") == 0:
        return None if "seconds" in run.case and run.case["kids"][0] else "root-mishandled"
    if "not supported between" in run.error_message and "style" in run.case:
        return "compares-actions"
    if run.question == "mcts":
        return None
    if _noted(run, "asked_too_soon"):
        return "utility-before-the-end"
    return "plays-past-the-end" if _noted(run, "played_on") else None


def of_wrong_value(run: Run, value: float) -> str | None:
    table = run.case
    if mistake := in_the_calls(run):
        return mistake
    goes_on = table.get("depth") and any(table["kids"][n] is None for n in run.record.read)
    if goes_on and not _noted(run, "estimated"):
        return "eval-never-called"
    if "extreme" not in table:
        return None
    if value in run.key["capped"]:
        return "minimax-stops-at-one"
    made_up = value % 1 == 0 and abs(value) not in map(abs, table["values"])
    return "value-not-in-game" if made_up and abs(value - run.key["value"]) >= 1 else None


def in_the_calls(run: Run) -> str | None:
    if _noted(run, "played_on"):
        return "plays-past-the-end"
    if _noted(run, "passed_an_end"):
        return "eval-terminal-missed"
    return "eval-on-terminal" if _noted(run, "estimated_an_end") else None


def of_no_move(run: Run, action: Any) -> str | None:
    """Return the mistake of a search that returned something other than an action."""
    if action is None:
        return "no-move"
    if run.question in ACTION_ALONE and type(action) is tuple and len(action) == 2:
        return "move-with-value"
    if "style" in run.case:
        return None
    if action in [name(run.case, node) for node in range(len(run.case["kids"]))]:
        return "move-is-state"
    if type(action) is str and action.startswith("to "):
        return "minimax-deep-move"
    return "move-is-object" if type(action) in (Opaque, dict) else None


def of_extra_reads(run: Run) -> str | None:
    """Return a mistake if alpha-beta entered a child before the one on its left."""
    if run.question == "sss_star":
        return None
    kids, entered = run.case["kids"], {0}
    parents = {child: node for node, below in enumerate(kids) for child in below or ()}
    for node in run.record.read:
        while node not in entered:
            entered.add(node)
            siblings = kids[parents[node]]
            if not entered.issuperset(siblings[: siblings.index(node)]):
                return "ab-right-to-left"
            node = parents[node]
    return None
