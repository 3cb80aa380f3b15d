"""Makes a CSP's figure show the domains in a student's variables, as they step through the code."""

from collections.abc import Callable
from typing import Any

from autograder.portable.attempt import Record
from autograder.portable.tracing.steps import Calls, View, Watcher

from .harness import Case, GivenCSP

MOST_VARIABLES_WATCHED = 20
MOST_VALUES_LISTED = 12


def domain_text(values: Any) -> str:
    texts = [value if isinstance(value, str) and value else repr(value) for value in values]
    listed = sorted(texts) if isinstance(values, set | frozenset) else texts
    more = f", and {len(texts) - 4} more" if len(texts) > MOST_VALUES_LISTED else ""
    return "{" + ", ".join(listed[:4] if more else listed) + more + "}"


def watcher(case: Case, record: Record) -> Watcher | None:
    if not 0 < len(case.get("domains", ())) <= MOST_VARIABLES_WATCHED:
        return None
    ids = {x: str(place) for place, x in enumerate(case["domains"])}

    def is_domain(x: Any, values: Any) -> bool:
        return isinstance(values, list | set | frozenset | tuple) and not is_value(x, values)

    def is_value(x: Any, value: Any) -> bool:
        return value in case["domains"][x]

    def view(calls: Calls) -> View:
        given = next(v for call in calls for v in call.values() if isinstance(v, GivenCSP))
        source, domains = _newest(calls, ids, is_domain, vars(given)["neighbors"])
        _, assignment = _newest(calls, ids, is_value)
        domains = domains or vars(given)["domains"]
        marks, texts = {}, {}
        for x, shape in ids.items():
            if x in assignment:
                marks[shape], note = "done", f"= {domain_text([assignment[x]])[1:-1]}"
            elif x in domains:
                marks[shape], note = "plain" if domains[x] else "wrong", domain_text(domains[x])
            else:
                marks[shape], note = "done", ""
            texts[f"{shape}.note"] = note
        return View(marks, texts, {"In the figure": f"the domains in {source or 'csp.domains'}"})

    return view


def _newest(
    calls: Calls, variables: Any, fits: Callable[[Any, Any], bool], but: Any = None
) -> tuple[str, Any]:
    """Find the latest dict in the calls that is by variable, and whose entries all fit."""
    for call in calls:
        for name, table in reversed([*call.items()]):
            by_variable = isinstance(table, dict) and table and table is not but
            if by_variable and all(x in variables and fits(x, v) for x, v in table.items()):
                return name, table
    return "", {}
