"""Calls a student's code and records what it asks. This runs beside that code, and judges none.

A case is a dict. `domains` has each variable's values. `rules` lists `(x, sign, y)`, at most one
for a pair; in place of a sign there may be a list of the pairs of values that are banned.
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
QUESTIONS_KEPT = 12  # to be shown; a trap keeps more, to tell what kind of search fell into it
QUESTIONS_KEPT_IN_A_TRAP = 144  # as many as one thorough forward check asks among the vetoes


def relation(rule: Rule) -> Callable[[Any, Any], Any]:
    x, sign, y = rule
    if sign == "veto":  # a variable's value names another, which can then have no value at all
        return lambda a, b: a != y and b != x
    if sign == "tens":  # x is the tens digit of y
        return lambda a, b: a == b // 10
    return SIGNS[sign] if type(sign) is str else lambda a, b: (a, b) not in sign


@CSP.register
class GivenCSP:
    """Has what the contract promises and no more."""

    def __init__(self, **parts: Any) -> None:
        vars(self).update(parts)

    def __repr__(self) -> str:
        return "<a CSP>"


def _copy(value: Any) -> Any:
    """Equal, but sharing no object: not even where one tuple is used twice."""
    return marshal.loads(marshal.dumps(value, 2))


def _call(function: Any, case: Case, record: Record, *arguments: Any) -> Any:
    """Records `asked`: the first few different questions, as x, a, y, b, x, a, ..."""
    neighbors: dict[Any, list[Any]] = {x: [] for x in case["domains"]}
    relations = {}
    for rule in case["rules"]:
        x, _, y = rule
        neighbors[x].append(y)
        neighbors[y].append(x)
        relations[x, y] = relation(rule)
    budget, calls = case.get("budget", 100_000), 0
    room = 4 * (QUESTIONS_KEPT_IN_A_TRAP if "trap" in case else QUESTIONS_KEPT)
    asked: list[Any] = []
    answered: dict[tuple[Any, ...], bool] = {}
    record.asked = asked

    def allows(x: Any, a: Any, y: Any, b: Any) -> bool:
        nonlocal calls
        calls += 1
        if calls > budget:
            raise record.over_budget()
        if (verdict := answered.get((x, a, y, b))) is not None:
            return verdict
        if x not in neighbors or y not in neighbors:
            raise ValueError(f"allows(x, a, y, b) was given x={x!r}, y={y!r}: not two variables")
        if (x, y) in relations:
            verdict = relations[x, y](a, b)
        else:
            verdict = (y, x) not in relations or relations[y, x](b, a)
        if len(asked) < room and y in neighbors[x]:
            asked.extend((x, a, y, b))
        answered[x, a, y, b] = answered[y, b, x, a] = bool(verdict)
        return bool(verdict)

    parts = {"variables": list(neighbors), "domains": case["domains"], "neighbors": neighbors}
    csp, lent = GivenCSP(**_copy(parts), allows=allows), _copy(arguments)
    answer = function(csp, *lent)
    if vars(csp) != parts | {"allows": allows} or lent != arguments:
        record.changed_arguments = True
    return answer


def search(function: Any, case: Case, record: Record) -> Any:
    return _call(function, case, record)


def try_value(function: Any, case: Case, record: Record) -> Any:
    """`given` is the last argument: an assignment, or the domains that are left."""
    return _call(function, case, record, case["variable"], case["value"], case["given"])


def question_model(model: Any, case: Case, record: Record) -> list[Any]:
    """Builds a model, and returns its variables. The rest is recorded, by their positions there.

    `strict` neighbours may share no value, `fickle` ones answer by the order of asking, and
    `refused` has, for each of the case's `trials` that the model objects to, the first objection.
    """
    arguments = _copy(case["arguments"])
    csp = model(*arguments)
    variables = list(csp.variables)
    places = {x: place for place, x in enumerate(variables)}
    domains = [list(csp.domains[x]) for x in variables]
    record.unlisted, record.strangers, neighbors = [], [], []
    for x in variables:
        try:
            others = list(csp.neighbors[x])
        except KeyError:
            others = []
            record.unlisted.append(x)
        record.strangers += [y for y in others if y not in places]
        neighbors.append({places[y] for y in others if y in places})
    pairs = sorted({(min(i, j), max(i, j)) for i, js in enumerate(neighbors) for j in js if i != j})
    record.domains = domains
    record.one_way = [
        [i, j] for i, js in enumerate(neighbors) for j in js if i == j or i not in neighbors[j]
    ][:1]
    record.refused, record.fickle, record.fits = [], [], False
    strict: list[int] = []

    def either_way(i: int, a: Any, j: int, b: Any) -> bool:
        """If the two ways disagree, that is recorded, and is not held against it again."""
        forwards = bool(csp.allows(variables[i], a, variables[j], b))
        if forwards != bool(csp.allows(variables[j], b, variables[i], a)):
            record.fickle = [i, a, j, b]
            return bool(a != b)
        return forwards

    # Only tuples come as two objects, so `is` for `==` costs the line that odd values count for.
    twins = [(a, _copy(a) if type(a) is tuple else a) for a in case["values"]]
    for i, j in pairs:
        common = [(a, b) for a, b in twins if a in domains[i] and a in domains[j]]
        if common and not any(either_way(i, a, j, b) for a, b in common):
            strict += [i, j]
    for trial in case["trials"]:
        values = [trial.get(x) for x in variables]
        objections = [[i, j] for i, j in pairs if not either_way(i, values[i], j, values[j])]
        record.refused.append(objections[0] if objections else None)
        record.fits |= len(objections) < len(pairs)
    record.strict = " ".join(map(str, strict))  # as text, which is quick to send
    record.changed_arguments = arguments != case["arguments"]
    return variables
