"""Conditions that a student may have meant to test, built from their own expressions."""

import ast
from functools import lru_cache
from itertools import combinations, product

from .listing import operand
from .scope import BOOL, CONTAINERS, MAPPINGS, NUMBER, Scope, Term, usable

_MAX_VALUES = 30  # each is paired with every other
_OPPOSITES = {" not in ": " in ", " is not ": " is ", " == ": " != ", " < ": " >= ", " > ": " <= "}
_OPPOSITES |= {new: old for old, new in _OPPOSITES.items()}


def negated(condition: str) -> str:
    signs = [sign for sign in _OPPOSITES if sign in condition]
    if signs and not any(bracket in condition for bracket in "([{") and " and " not in condition:
        return condition.replace(signs[0], _OPPOSITES[signs[0]], 1)
    return f"not {operand(condition)}"


def guesses(scope: Scope, at: ast.AST | int) -> list[Term]:
    """Conditions that the student may have meant to test at a node or an offset."""
    return _guesses(scope, scope.variables(at))


@lru_cache(maxsize=64)
def _guesses(scope: Scope, variables: tuple[Term, ...]) -> list[Term]:
    found = {term.text: term.rarity for term in usable(scope.conditions, variables)}
    values = [value for value in scope.values_from(variables) if value.rarity <= 1][:_MAX_VALUES]
    for text, types, rarity, _ in values:
        if types & CONTAINERS or not types:
            found.setdefault(f"len({text}) == 0", 0.5 + rarity)
        if "NoneType" in types:
            found.setdefault(f"{text} is None", 0.5 + rarity)
        if types == NUMBER:
            found.setdefault(f"{text} == 0", 1 + rarity)
        if types == BOOL:
            found.setdefault(text, 0.5 + rarity)
    for a, b in combinations(values, 2):
        if a.types & b.types and a.rarity + b.rarity <= 1 and not a.types & CONTAINERS:
            signs = ["==", "<", ">"] if a.types == NUMBER else ["=="]
            for sign in signs:
                found.setdefault(f"{a.text} {sign} {b.text}", 2.5 + a.rarity + b.rarity)
    for table, item in product(values, values):
        if table.types & (CONTAINERS - {"tuple"}) and not item.types & (CONTAINERS - {"tuple"}):
            rarity = table.rarity + item.rarity + (3 if "list" in table.types else 2)
            found.setdefault(f"{item.text} in {table.text}", rarity)
    for table, key in stored_keys(scope):
        if usable([table, key], variables) == [table, key]:
            found[f"{key.text} in {table.text}"] = 0
    terms = [Term(text, BOOL, rarity) for text, rarity in found.items()]
    terms += [Term(negated(text), BOOL, rarity + 0.3) for text, _, rarity, _ in terms]
    return sorted(terms, key=lambda term: term.rarity)


@lru_cache(maxsize=16)
def stored_keys(scope: Scope) -> list[tuple[Term, Term]]:
    """The containers that are filled or searched, each with what is put in or looked for."""
    found = []
    for node in scope.own:
        match node:
            case ast.Call(
                ast.Attribute(table, "add" | "get" | "remove" | "discard"), [key, *_]
            ) | ast.Compare(key, [ast.In() | ast.NotIn()], [table]):
                found.append((scope.term(table), scope.term(key)))
            case ast.Subscript(table, key) if scope.types(table) & MAPPINGS:
                found.append((scope.term(table), scope.term(key)))
    return list(dict.fromkeys(found))
