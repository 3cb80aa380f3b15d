"""Calls a student's code and records what it asks. It runs in the sandbox, and judges nothing.

A case is a dict. `domains` has each variable's values. `rules` lists `(x, sign, y)`, at most one
for a pair; in place of a sign there may be a list of the pairs of values that are banned. It may
set a `budget` of calls to `allows`, and how many questions to `keep`.
"""

import marshal
import operator
from collections.abc import Callable
from typing import Any

from autograder.portable.attempt import Record
from reference.csp.problem import CSP

Case = dict[str, Any]
Rule = tuple[Any, Any, Any]

SIGNS = {
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
USUAL_BUDGET = 100_000
QUESTIONS_KEPT = 12
QUESTIONS_KEPT_IN_A_STEP = 24  # more than one step of forward checking needs


class StillSearching(BaseException):
    """Ends a search that has shown that it does not give up early."""


def relation(rule: Rule) -> Callable[[Any, Any], Any]:
    x, sign, y = rule
    if sign == "veto":  # a variable's value names another, which can then have no value at all
        return lambda a, b: a != y and b != x
    if sign == "tens":  # x is the tens digit of y
        return lambda a, b: a == b // 10
    if sign == "differ, or both 9":
        return lambda a, b: a == b if 9 in (a, b) else a != b
    return SIGNS[sign] if type(sign) is str else lambda a, b: (a, b) not in sign


@CSP.register
class GivenCSP:
    """The CSP that a student's code gets. It has only what the handout promises."""

    def __init__(self, **parts: Any) -> None:
        vars(self).update(parts)

    def __repr__(self) -> str:
        return "<a CSP>"


def _copy(value: Any) -> Any:
    """Return an equal value that shares no object, even where one tuple is used twice."""
    return marshal.loads(marshal.dumps(value, 2))


def _neighbors(case: Case) -> dict[Any, list[Any]]:
    neighbors: dict[Any, list[Any]] = {x: [] for x in case["domains"]}
    for x, _, y in case["rules"]:
        neighbors[x].append(y)
        neighbors[y].append(x)
    return neighbors


def _counted_allows(case: Case, record: Record) -> Callable[..., bool]:
    """Return an `allows` that keeps to the budget, and records its first few different calls.

    They go in `record.asked`, as one flat list: x, a, y, b, x, a, ...
    """
    relations = {(rule[0], rule[2]): relation(rule) for rule in case["rules"]}
    calls_left, room = case.get("budget", USUAL_BUDGET), 4 * case.get("keep", QUESTIONS_KEPT)
    asked: list[Any] = []
    answered: dict[tuple[Any, ...], bool] = {}
    record.asked = asked

    def allows(x: Any, a: Any, y: Any, b: Any) -> bool:
        nonlocal calls_left
        calls_left -= 1
        if calls_left < 0:
            if not case.get("may_be_stopped"):
                raise record.over_budget()
            record.stopped = True
            raise StillSearching
        if (verdict := answered.get((x, a, y, b))) is not None:
            return verdict
        if (x, y) in relations:
            verdict = bool(relations[x, y](a, b))
        elif (y, x) in relations:
            verdict = bool(relations[y, x](b, a))
        elif x in case["domains"] and y in case["domains"]:
            return True
        else:
            raise ValueError(f"allows(x, a, y, b) was given x={x!r}, y={y!r}: not two variables")
        if len(asked) < room:
            asked.extend((x, a, y, b))
        answered[x, a, y, b] = answered[y, b, x, a] = verdict
        return verdict

    return allows


def _call(function: Any, case: Case, record: Record, *arguments: Any) -> Any:
    """Call the function on a copy of the CSP, and record whether it changed its arguments.

    `record.shortened_lists` says that lists which it was given lost values and did not regain them.
    """
    allows, domains = _counted_allows(case, record), case["domains"]
    parts = {"variables": list(domains), "domains": domains, "neighbors": _neighbors(case)}
    own_parts, lent = _copy(parts), _copy(arguments)
    csp = GivenCSP(**own_parts, allows=allows)
    given = [*own_parts["domains"].values(), *(lent[-1].values() if lent else ())]
    lists = [each for each in given if type(each) is list]
    length = sum(map(len, lists))
    answer = function(csp, *lent)
    if vars(csp) != parts | {"allows": allows} or lent != arguments:
        record.changed_arguments = True
        record.shortened_lists = sum(map(len, lists)) < length
    return answer


def search(function: Any, case: Case, record: Record) -> Any:
    try:
        return _call(function, case, record)
    except StillSearching:
        return None


def try_value(function: Any, case: Case, record: Record) -> Any:
    """Call a function that tries one value. `given` is an assignment, or the domains left."""
    arguments = case["variable"], case["value"], case["given"]
    return _call(function, case | {"keep": QUESTIONS_KEPT_IN_A_STEP}, record, *arguments)


def _neighbors_by_place(csp: Any, variables: list[Any], record: Record) -> list[set[int]]:
    """Record the variables that are `unlisted`, and any `unknown_neighbours`."""
    places = {x: place for place, x in enumerate(variables)}
    record.unlisted, record.unknown_neighbours, neighbors = [], [], []
    for x in variables:
        try:
            others = list(csp.neighbors[x])
        except KeyError:
            others = []
            record.unlisted.append(x)
        record.unknown_neighbours += [y for y in others if y not in places]
        neighbors.append({places[y] for y in others if y in places})
    return neighbors


def question_model(model: Any, case: Case, record: Record) -> list[Any]:
    """Build a model and return its variables. The record refers to them by their indices.

    `strict` neighbours may share no value, `asymmetric` ones answer by the order of asking, and
    `refused` has, for each of the case's `trials` that the model objects to, the first refusal.
    """
    arguments = _copy(case["arguments"])
    csp = model(*arguments)
    variables = list(csp.variables)
    record.domains = domains = [list(csp.domains[x]) for x in variables]
    neighbors = _neighbors_by_place(csp, variables, record)
    arcs = [(i, j) for i, others in enumerate(neighbors) for j in others]
    pairs = sorted({(i, j) if i < j else (j, i) for i, j in arcs if i != j})
    record.one_way = [[i, j] for i, j in arcs if i == j or i not in neighbors[j]][:1]
    record.refused, record.asymmetric, record.fits = [], [], False

    def either_way(i: int, a: Any, j: int, b: Any) -> bool:
        """Ask in both directions. A disagreement is recorded once, and costs only its own line."""
        forwards = bool(csp.allows(variables[i], a, variables[j], b))
        if forwards != bool(csp.allows(variables[j], b, variables[i], a)):
            record.asymmetric = [i, a, j, b]
            return bool(a != b)
        return forwards

    # Only tuples come as two objects, so `is` for `==` costs the line that odd values count for.
    twins = [(a, _copy(a) if type(a) is tuple else a) for a in case["values"]]
    strict = []
    for i, j in pairs:
        verdicts = [either_way(i, a, j, b) for a, b in twins if a in domains[i] and a in domains[j]]
        if verdicts and not any(verdicts):
            strict.append(f"{i} {j}")
    for trial in case["trials"]:
        values = [trial.get(x) for x in variables]
        objections = [[i, j] for i, j in pairs if not either_way(i, values[i], j, values[j])]
        record.refused.append(objections[0] if objections else None)
        record.fits |= len(objections) < len(pairs)
    record.strict = " ".join(strict)  # as text, which is quick to send
    record.changed_arguments = arguments != case["arguments"]
    return variables
