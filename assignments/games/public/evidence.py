"""Finds the known mistake that one failing run shows, whatever style the code is written in."""

from typing import Any

from autograder.portable.checks import Run
from autograder.portable.plain import Opaque

ACTION_ALONE = ("iterative_deepening_move", "mcts")  # the questions that return no value


def _noted(run: Run, sign: str) -> bool:
    return bool(getattr(run.record, sign, False))


def of_no_answer(run: Run) -> str | None:
    if run.case["kids"][0] == [] or run.case.get("depth") == 0:
        return None if "seconds" in run.case and run.case["kids"][0] else "root-not-tested"
    if "not supported between" in run.error_message and "style" in run.case:
        return "compares-actions"
    if run.question == "mcts":
        return "move-is-node" if run.ending == "oversized" else None
    if _noted(run, "asked_too_soon"):
        return "utility-before-the-end"
    no_move = run.error_type == "UnboundLocalError" or "'NoneType'" in run.error_message
    if no_move and "extreme" in run.case:  # no move was better than its starting value
        return "minimax-finite-sentinel"
    return _in_the_calls(run)


def of_wrong_value(run: Run, value: float) -> str | None:
    table = run.case
    if mistake := _in_the_calls(run):
        return mistake
    goes_on = table.get("depth") and any(table["kids"][n] is None for n in run.record.read)
    if goes_on and not _noted(run, "estimated"):
        return "eval-depth-ignored"
    if "meets_at_other_depths" in table:  # in these games, only a cache can go wrong
        return "eval-cache-ignores-depth"
    if "extreme" not in table:
        return None
    if value in run.key["capped"]:
        return "minimax-stops-at-one"
    made_up = value % 1 == 0 and abs(value) not in map(abs, table["values"])
    return "minimax-finite-sentinel" if made_up and abs(value - run.key["value"]) >= 1 else None


def _in_the_calls(run: Run) -> str | None:
    if _noted(run, "played_on"):
        return "plays-past-the-end"
    if _noted(run, "passed_an_end"):
        return "eval-terminal-missed"
    if _noted(run, "estimated_an_end"):
        return "eval-on-terminal"
    last = len(run.case["kids"]) - 1
    cut_short = "long" in run.case and run.returned and last not in run.record.read
    return "own-depth-cap" if cut_short else None


def of_no_move(run: Run, action: Any) -> str | None:
    """Return the mistake of a search that returned something other than an action."""
    if action is None:
        return "no-move"
    if run.question in ACTION_ALONE and type(action) is tuple and len(action) == 2:
        return "move-with-value"
    if "style" in run.case:
        return None
    if type(action) is str:
        return "minimax-deep-move" if action.startswith("to ") else "move-is-state"
    return "move-is-node" if run.question == "mcts" and type(action) in (Opaque, dict) else None


def of_wrong_move(run: Run, move: int, best: list[int]) -> str | None:
    if run.question == "mcts":
        return None
    if run.question == "iterative_deepening_move":
        return _in_the_calls(run)
    is_tree = "reads" in run.key  # elsewhere, a cache may explain it
    if "alpha_beta" in run.question and is_tree and _took_a_bound_for_a_tie(run, move, best):
        return "compares-actions" if _noted(run, "compared") else "ab-root-tie-from-bound"
    return None


def _took_a_bound_for_a_tie(run: Run, move: int, best: list[int]) -> bool:
    """Return whether the move follows a best one, and was cut at a leaf of the best value."""
    kids, values = run.case["kids"], run.case["values"]
    if kids[0].index(move) < kids[0].index(best[0]):
        return False
    below = [move]
    for node in below:
        below += kids[node] or ()
    leaves = {node for node in below if not kids[node]}
    read = leaves.intersection(run.record.read)
    return read < leaves and any(values[leaf] == run.key["value"] for leaf in read)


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
