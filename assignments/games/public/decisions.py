"""Reads a search's answer, and finds the first leaf that it should not have read."""

import math
from typing import Any, NamedTuple

from autograder.portable.checks import Failure, Run, brief

from .harness_game import name


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def is_close(value: Any, right: float) -> bool:
    return is_number(value) and math.isclose(value, right, rel_tol=1e-9, abs_tol=1e-12)


def names(run: Run, nodes: list[int], joiner: str = ", ") -> str:
    return joiner.join(name(run.case, node) for node in nodes[:24]) + " ..." * (len(nodes) > 24)


def value_of(run: Run) -> Any:
    """The value in the answer, or None if the answer is not a value and an action."""
    pair = run.answer if run.returned else None
    well_formed = type(pair) in (tuple, list) and len(pair or ()) == 2 and is_number(run.answer[0])
    return run.answer[0] if well_formed else None


def excused(run: Run) -> bool:
    """Whether the value is one that a slip would give which another line charges."""
    return value_of(run) in run.key["excused"]


def has_right_value(run: Run) -> bool:
    return bool(value_of(run) == run.key["value"]) and not excused(run)


def require_value(run: Run) -> None:
    answer, value, right = run.answer, value_of(run), run.key["value"]
    if value is None:
        message = f"It returned {brief(answer)}, which is not a pair (value, action)."
        raise Failure(message, mistake="result-not-pair")
    if value != right:
        kind = repr(float(value))
        raise Failure(f"Its value is {brief(value)}, not {right}.", kind=kind, mistake=_slip(run))


def _slip(run: Run) -> str | None:
    value, table = value_of(run), run.case
    if hasattr(run.record, "played_on") and "depth" not in table:
        return "plays-past-the-end"
    if "depth" in table and None in table["kids"] and not hasattr(run.record, "estimated"):
        return "eval-depth-ignored" if table["depth"] and run.record.read else None
    made_up = value % 1 == 0 and abs(value) not in map(abs, table["values"])
    if made_up and abs(value - run.key["value"]) >= 1 and table.get("extreme"):
        return "minimax-finite-sentinel"
    return None


def require_best_move(run: Run, action: Any, best: list[int]) -> None:
    """`best` are the children that a best action leads to."""
    if (move := run.record.move) in best:
        return
    right = f"The best move is to {names(run, best, ' or ')}."
    if move is not None:
        # Which of two equally bad moves MCTS takes is a matter of ties.
        kind = run.case["values"][move] if run.question == "mcts" else move
        raise Failure(f"It moves to {names(run, [move])}. {right}", kind=str(kind))
    mistake = "no-move" if action is None else None
    if type(action) is str and "style" not in run.case:
        mistake = "minimax-deep-move" if action.startswith("to ") else "move-is-state"
    elif run.question in ("iterative_deepening_move", "mcts") and type(action) is tuple:
        mistake = "move-with-value"
    elif getattr(run.record, "gave_node", False):
        mistake = "move-is-node"
    raise Failure(f"{brief(action)} is not an action at the root. {right}", mistake=mistake)


class Departure(NamedTuple):
    leaf: int
    message: str
    kind: str


def read_beyond(run: Run, allowed: str) -> Departure | None:
    """The first leaf read that is not among `run.key[allowed]`. Reading one twice is no fault."""
    if allowed not in run.key:
        return None
    kids, may = run.case["kids"], set(run.key[allowed])
    extra = [node for node in getattr(run.record, "read", ()) if not kids[node] and node not in may]
    if not extra:
        return None
    why = "which SSS* never reads" if run.question == "sss_star" else "which alpha-beta prunes"
    return Departure(extra[0], f"It read {names(run, extra)}, {why}.", str(sorted(extra)))
