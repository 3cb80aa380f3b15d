"""Reads a search's answer, and finds the first leaf that it should not have read."""

import math
from typing import Any, NamedTuple

from autograder.portable.checks import Failure, Run, brief, with_mistake

from . import evidence
from .harness_game import name


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def is_close(value: Any, right: float) -> bool:
    return is_number(value) and math.isclose(value, right, rel_tol=1e-9, abs_tol=1e-12)


def is_pair(answer: Any) -> bool:
    return type(answer) in (tuple, list) and len(answer) == 2


def names(run: Run, nodes: list[int], joiner: str = ", ") -> str:
    return joiner.join(name(run.case, node) for node in nodes[:24]) + " ..." * (len(nodes) > 24)


def value_of(run: Run) -> Any:
    """Return the value in the answer, or None if the answer is not a value and an action."""
    well_formed = run.returned and is_pair(run.answer) and is_number(run.answer[0])
    return run.answer[0] if well_formed else None


def excused(run: Run) -> bool:
    """Return whether the value comes from a mistake that another rubric line charges for."""
    return value_of(run) in run.key["excused"] or stopped_at_one(run)


def stopped_at_one(run: Run) -> bool:
    """Return whether it took 1 for the highest utility, which only `numbers` charges for."""
    return "extreme" not in run.case and value_of(run) in run.key["capped"]


def has_right_value(run: Run) -> bool:
    return bool(value_of(run) == run.key["value"]) and not excused(run)


def require_answer(run: Run) -> None:
    if not run.returned:
        raise with_mistake(run.why_no_answer(), evidence.of_no_answer(run))


def require_value(run: Run) -> None:
    require_answer(run)
    value, right = value_of(run), run.key["value"]
    if value is None:
        message = f"It returned {brief(run.answer)}, which is not a pair (value, action)."
        raise Failure(message, mistake="result-not-pair")
    if value != right:
        mistake = evidence.of_wrong_value(run, value)
        message = f"Its value is {brief(value)}, not {right}."
        raise Failure(message, kind=repr(float(value)), mistake=mistake)


def require_best_move(run: Run, action: Any, best: list[int]) -> None:
    """Fail unless the action leads to one of the children in `best`."""
    if (move := run.record.move) in best:
        return
    right = f"The best move is to {names(run, best, ' or ')}."
    if move is None:
        message = f"{brief(action)} is not an action at the root. {right}"
        raise Failure(message, mistake=evidence.of_no_move(run, action))
    # Which of two equally bad moves MCTS takes is a matter of ties.
    kind = run.case["values"][move] if run.question == "mcts" else move
    mistake = evidence.in_the_calls(run) if "seconds" in run.case else None
    raise Failure(f"It moves to {names(run, [move])}. {right}", kind=str(kind), mistake=mistake)


class ExtraRead(NamedTuple):
    leaf: int
    message: str
    kind: str


def read_beyond(run: Run, allowed: str) -> ExtraRead | None:
    """Find the first leaf read that is not in `run.key[allowed]`. A leaf may be read twice."""
    if allowed not in run.key:
        return None
    kids, may = run.case["kids"], set(run.key[allowed])
    extra = [node for node in getattr(run.record, "read", ()) if not kids[node] and node not in may]
    if not extra:
        return None
    why = "which SSS* never reads" if run.question == "sss_star" else "which alpha-beta prunes"
    return ExtraRead(extra[0], f"It read {names(run, extra)}, {why}.", str(sorted(extra)))
