"""Tests of the solver. Most cases try one thing.

A case that mixes several things is not charged while a simpler rubric line fails.
"""

from typing import Any

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from . import evidence
from .harness import Rule, relation

SEARCHES = ["backtracking_search", "forward_checking_search"]
SIMPLER_LINES = [
    "all_neighbours",
    "constraints",
    "backs_up",
    "unsolvable",
    "current",
    "one_step",
    "any_sizes",
]


def broken_rule(run: Run) -> Rule | None:
    """Return a rule that the answer breaks. Every variable must have a value from its domain."""
    rules: list[Rule] = run.case["rules"]
    return next((r for r in rules if not relation(r)(run.answer[r[0]], run.answer[r[2]])), None)


def shortened_lists(run: Run) -> bool:
    return getattr(run.record, "shortened_lists", False)


def mistake_shown(run: Run) -> str | None:
    """Return the mistake behind a wrong answer, if the case or the calls to `allows` show it."""
    if evidence.swaps_values(run):
        return "csp-constraint-reversed"
    if run.case.get("falsy"):  # these cases differ from the others only in such values
        return "falsy-value"
    # An `is_consistent` that asks nothing may only have passed over that neighbour.
    if run.question != "is_consistent" and evidence.assumes_not_equal(run):
        return "csp-assumes-not-equal"
    return None


@check("one_neighbour", on="one neighbour")
@check("all_neighbours", on="several")
@check("constraints", of="is_consistent", on="pairs")
@check("constraints", of="is_consistent", on=["mixed", "bank"], unless="all_neighbours")
@check("manners", of="is_consistent", on="odd", unless=SIMPLER_LINES)
def test_tells_a_conflict(run: Run) -> None:
    if run.answer not in (True, False):
        raise Failure(f"It returned {run.outcome()}, not True or False.")
    if run.answer != run.key:
        said = "nothing conflicts" if run.key else "there is a conflict"
        raise Failure(f"It returned {run.answer}, but {said}.", mistake=mistake_shown(run))


@check("solves", on="easy")
@check("backs_up", on="tight")
@check("unsolvable", on="unsolvable")
@check("empty", on="empty", unless="unsolvable")
@check("constraints", of=SEARCHES, on="pairs")
@check("constraints", of=SEARCHES, on=["mixed", "bank"], unless=["backs_up", "unsolvable"])
@check("manners", of=SEARCHES, on="odd", unless=SIMPLER_LINES)
def test_solves_it_if_it_can_be_solved(run: Run) -> None:
    answer, domains = run.answer, run.case["domains"]
    if answer is None:
        if run.key:
            shares = run.question == "forward_checking_search" and shortened_lists(run)
            mistake = "fc-shallow-copy" if shares else mistake_shown(run)
            message = "It returned None, but there is a solution."
            raise Failure(message, mistake=mistake)
        return
    if not run.key and not (type(answer) is dict and answer and len(answer) == len(domains)):
        message = f"There is no solution, but it returned {run.outcome()}, not None."
        raise Failure(message, mistake="failure-not-none")
    if type(answer) is not dict:
        raise Failure(f"It returned {run.outcome()}, not a dict.", kind="no dict")
    for x in [*domains, *answer]:
        if x not in answer or x not in domains:
            said = "has no value" if x in domains else "is not a variable"
            raise Failure(f"In its answer, {x!r} {said}.", kind=said)
        if answer[x] not in domains[x]:
            raise Failure(f"{x!r} = {brief(answer[x])} is outside its domain.", kind="outside")
    if rule := broken_rule(run):
        x, _, y = rule
        message = f"{x!r} = {answer[x]!r} conflicts with {y!r} = {answer[y]!r}."
        raise Failure(message, mistake=mistake_shown(run), kind="conflict")


@check("backs_up", on="long", unless=["constraints", "unsolvable"])
def test_does_not_give_up(run: Run) -> None:
    """A search that is still going when the budget ends has not given up, and so passes."""
    if getattr(run.record, "stopped", False):
        return
    if run.ending == "raised" or not run.answer:
        said = f"It returned {run.outcome()}." if run.returned else run.why_no_answer()
        mistake = "csp-gives-up" if run.returned else None
        raise Failure(
            f"{said} There is a solution, but it takes a long search to find.", mistake=mistake
        )
    test_solves_it_if_it_can_be_solved(run)


@check("early", on="traps", unless="constraints")
@check("looks_ahead", on="traps", unless="constraints")
def test_gets_out_of_a_trap(run: Run) -> None:
    trap = run.case.get("trap")
    if trap and run.ending in ("budget", "time"):
        message = f"{run.why_no_answer()} {run.case['way_out']}"
        raise Failure(message, mistake=evidence.mistake_in_trap(run), kind="trapped")
    if trap == "vetoes" and evidence.prunes_past_a_wipeout(run):
        message = "Its first assignment left a variable with no value, yet it went on to a second."
        raise Failure(message, mistake="fc-no-wipeout-test")
    if run.answer or run.key:  # another line charges for False in place of None
        test_solves_it_if_it_can_be_solved(run)


def mistake_in_a_step(run: Run, variable: Any, left: Any = None) -> str | None:
    """Return the mistake of a step that left this variable the values `left`, or no list."""
    if named := mistake_shown(run):
        return named
    given, asked = run.case["given"], evidence.questions(run)
    if any(b in run.case["domains"][variable] and b not in given[variable] for b in left or ()):
        return "fc-forgets-deletions"
    if any(run.case["variable"] not in (x, y) for (x, _), (y, _) in asked):
        return "fc-propagates"
    return None


@check("prunes", on="fresh")
@check("current", on="midway")
@check("constraints", of="forward_check", on="star")
@check("one_step", on=["tight", "mixed", "bank"], unless=["current", "constraints"])
@check("manners", of="forward_check", on="odd", unless=SIMPLER_LINES)
def test_deletes_what_conflicts_and_no_more(run: Run) -> None:
    case = run.case
    if not run.answer and type(run.answer) is not dict and not all(run.key.values()):
        message = f"It returned {run.outcome()}, not the domains that are left."
        raise Failure(message, mistake="fc-step-gives-up")
    if type(run.answer) is not dict:
        raise Failure(f"It returned {run.outcome()}, not a dict.", mistake=mistake_shown(run))
    joined = [{x, y} for x, _, y in case["rules"]]
    for y, right in run.key.items():
        if y not in run.answer and {case["variable"], y} not in joined:
            continue  # the `shape` line charges for this
        left = run.answer.get(y)
        if not isinstance(left, list | tuple | set | frozenset):
            message = f"For {y!r} it has {brief(left)}, not a list."
            raise Failure(message, mistake=mistake_in_a_step(run, y), kind="no list")
        if len(left) != len(right) or any(value not in list(left) for value in right):
            message = f"It leaves {y!r} with {brief(left)}, not {right}."
            raise Failure(message, mistake=mistake_in_a_step(run, y, left))


@check("shape", on=["fresh", "star"])
@check("manners", of="forward_check", on="odd", unless=["shape", *SIMPLER_LINES])
def test_keeps_the_other_variables(run: Run) -> None:
    if run.returned and type(run.answer) is dict and run.answer.keys() != run.key.keys():
        kept = run.case["variable"] in run.answer
        message = f"Its dict has the variables {brief(list(run.answer))}, not {list(run.key)}."
        raise Failure(message, mistake="fc-keeps-variable" if kept else None)


@check("current", on="midway")
def test_brings_no_assigned_variable_back(run: Run) -> None:
    if back := [x for x in run.answer if x not in run.case["given"]]:
        raise Failure(f"Its dict has {back[0]!r}, which is already assigned.", kind="back")


@check("fewest", on="distinct")
@check("any_sizes", on="any sizes")
@check("manners", of="fewest_remaining_values", on="odd", unless=SIMPLER_LINES)
def test_picks_a_shortest_list(run: Run) -> None:
    (domains,) = run.case
    if run.answer not in list(domains):
        raise Failure(f"It returned {run.outcome()}, which is not a variable.", kind="no variable")
    if run.answer not in run.key:
        yours, right = len(domains[run.answer]), len(domains[run.key[0]])
        raise Failure(f"{run.answer!r} has {yours} values left, but {run.key[0]!r} has {right}.")


# A search that edits the CSP's own lists also loses solutions, which `backs_up` charges for.
@check("manners", unless="backs_up")
def test_changes_nothing(run: Run) -> None:
    if run.question.startswith("forward") and shortened_lists(run):
        raise Failure("It deleted values from lists that it was given.", mistake="fc-shallow-copy")
    require_unchanged_arguments(run)
