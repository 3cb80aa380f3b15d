"""The solver. Most cases try one thing. Mixed ones count `unless` a simpler line fails."""

from collections import Counter
from typing import Any

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from .harness import QUESTIONS_KEPT_IN_A_TRAP, Rule, relation

SEARCHES = ["backtracking_search", "forward_checking_search"]
SLIPS = [
    "all_neighbours",
    "constraints",
    "backs_up",
    "unsolvable",
    "current",
    "one_step",
    "any_sizes",
]
# Forward checking puts this many questions about its first choice before it makes a second.
FIRST_LOOK = 30


def questions(run: Run) -> list[tuple[Any, ...]]:
    """The first few different `(x, a, y, b)` that were put to `allows`."""
    asked = getattr(run.record, "asked", [])
    return [tuple(asked[start : start + 4]) for start in range(0, len(asked), 4)]


def broken_rule(run: Run) -> Rule | None:
    """For an answer in which every variable has a value from its domain."""
    rules: list[Rule] = run.case["rules"]
    return next((r for r in rules if not relation(r)(run.answer[r[0]], run.answer[r[2]])), None)


def unasked(run: Run) -> str | None:
    """The mistake, when a constraint other than != was got wrong without a word to `allows`."""
    other_kinds = any(sign != "!=" for _, sign, _ in run.case["rules"])
    return "csp-assumes-not-equal" if other_kinds and not questions(run) else None


@check("one_neighbour", on="one neighbour")
@check("all_neighbours", on="several")
@check("constraints", of="is_consistent", on="pairs")
@check("constraints", of="is_consistent", on=["mixed", "bank"], unless="all_neighbours")
@check("manners", of="is_consistent", on="odd", unless=SLIPS)
def test_tells_a_conflict(run: Run) -> None:
    if run.answer not in (True, False):
        raise Failure(f"It returned {run.outcome()}, not True or False.")
    if run.answer != run.key:
        said = "nothing conflicts" if run.key else "there is a conflict"
        raise Failure(f"It returned {run.answer}, but {said}.")


@check("solves", on="easy")
@check("backs_up", on="tight")
@check("unsolvable", on="unsolvable")
@check("empty", on="empty", unless="unsolvable")
@check("constraints", of=SEARCHES, on="pairs")
@check("constraints", of=SEARCHES, on=["mixed", "bank"], unless=["backs_up", "unsolvable"])
@check("manners", of=SEARCHES, on="odd", unless=SLIPS)
def test_solves_it_if_it_can_be_solved(run: Run) -> None:
    answer, domains = run.answer, run.case["domains"]
    if answer is None:
        if run.key:
            raise Failure("It returned None, but there is a solution.", mistake=unasked(run))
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
        raise Failure(message, mistake=unasked(run), kind="conflict")


def _all_about_one_choice(asked: list[tuple[Any, ...]]) -> bool:
    choices = Counter(choice for x, a, y, b in asked for choice in [(x, a), (y, b)])
    return bool(asked) and max(choices.values()) == len(asked)


@check("early", on="traps", unless="constraints")
@check("looks_ahead", on="traps", unless="constraints")
def test_gets_out_of_a_trap(run: Run) -> None:
    trap = run.case.get("trap")
    if trap and run.ending in ("budget", "time"):
        asked = questions(run)
        message = f"{run.why_no_answer()} {run.case['way_out']}"
        if trap == "quarrel":
            raise Failure(message, mistake="csp-every-variable")
        if trap == "crowd":
            raise Failure(message, mistake="csp-check-at-end")
        if asked and not _all_about_one_choice(asked[:FIRST_LOOK]):
            raise Failure(message, mistake="fc-in-name-only")
        thorough = len(asked) == QUESTIONS_KEPT_IN_A_TRAP and _all_about_one_choice(asked)
        raise Failure(message, kind=f"{thorough} {run.ending}")
    if run.answer or run.key:  # another line charges for False in place of None
        test_solves_it_if_it_can_be_solved(run)


@check("prunes", on="fresh")
@check("current", on="midway")
@check("constraints", of="forward_check", on="star")
@check("one_step", on=["tight", "mixed", "bank"], unless=["current", "constraints"])
@check("manners", of="forward_check", on="odd", unless=SLIPS)
def test_deletes_what_conflicts_and_no_more(run: Run) -> None:
    case = run.case
    if type(run.answer) is not dict:
        gave_up = not run.answer and not all(run.key.values())
        mistake = "fc-step-gives-up" if gave_up else None
        raise Failure(f"It returned {run.outcome()}, not a dict.", mistake=mistake)
    joined = [{x, y} for x, _, y in case["rules"]]
    for y, right in run.key.items():
        if y not in run.answer and {case["variable"], y} not in joined:
            continue  # the `shape` line charges for this
        left = run.answer.get(y)
        if not isinstance(left, list | tuple | set | frozenset):
            raise Failure(f"For {y!r} it has {brief(left)}, not a list.", kind="no list")
        if len(left) != len(right) or any(value not in list(left) for value in right):
            message = f"It leaves {y!r} with {brief(left)}, not {right}."
            raise Failure(message)


@check("shape", on=["fresh", "star"])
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
@check("manners", of="fewest_remaining_values", on="odd", unless=SLIPS)
def test_picks_a_shortest_list(run: Run) -> None:
    (domains,) = run.case
    if run.answer not in list(domains):
        raise Failure(f"It returned {run.outcome()}, which is not a variable.", kind="no variable")
    if run.answer not in run.key:
        yours, right = len(domains[run.answer]), len(domains[run.key[0]])
        raise Failure(f"{run.answer!r} has {yours} values left, but {run.key[0]!r} has {right}.")


# A search that edits the CSP's own lists also loses solutions, and pays for it there.
@check("manners", unless="backs_up")
def test_changes_nothing(run: Run) -> None:
    require_unchanged_arguments(run)
