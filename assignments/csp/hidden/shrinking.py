"""Smaller versions of a failing case."""

from collections.abc import Iterator
from typing import Any

from ..public.harness import Case

MOST_VARIABLES_SHRUNK = 8
# A runaway ends its group, so the first trap that a search falls into is the one that names it.
TRAPS = ["quarrel", "crowd", "vetoes", "ambush"]


def _is_kept_whole(case: Case) -> bool:
    return "story" in case or len(case["domains"]) > MOST_VARIABLES_SHRUNK


def size(case: Case) -> int:
    if _is_kept_whole(case):
        return 10_000 + (TRAPS.index(case["trap"]) if "trap" in case else len(TRAPS))
    return (
        100 * len(case["domains"])
        + 10 * len(case["rules"])
        + sum(map(len, case["domains"].values()))
    )


def smaller_csps(case: Case) -> Iterator[Case]:
    domains, rules = case["domains"], case["rules"]
    if _is_kept_whole(case):
        return
    for gone in domains:
        if gone != case.get("variable"):
            kept = {x: values for x, values in domains.items() if x != gone}
            yield _within(case, kept) | {"rules": [r for r in rules if gone not in (r[0], r[2])]}
    for rule in rules:
        yield case | {"rules": [other for other in rules if other is not rule]}
    for x, values in domains.items():
        in_use = [case["value"]] if x == case.get("variable") else [case.get("given", {}).get(x)]
        for gone in values if len(values) > 1 else ():
            if gone not in in_use and [gone] not in in_use:
                yield _within(case, domains | {x: [a for a in values if a != gone]})


def _within(case: Case, domains: dict[Any, list[Any]]) -> Case:
    """Return the case on these domains, with its last argument cut down to match."""
    smaller = case | {"domains": domains}
    if "given" in case:
        smaller["given"] = {
            x: [a for a in given if a in domains[x]] if type(given) is list else given
            for x, given in case["given"].items()
            if x in domains
        }
    return smaller


def fewer_lists(case: tuple[Any]) -> Iterator[tuple[Any]]:
    (domains,) = case
    for gone in domains if len(domains) > 1 else ():
        yield ({x: values for x, values in domains.items() if x != gone},)
