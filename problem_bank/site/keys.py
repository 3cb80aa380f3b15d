"""A problem's fields as the data that the browser marks by.

A number is a float, and any other answer a list of options. Fields refer to each other by place.
Formulas are parsed here, and what a field can be asked about its typing is asked here, so that
`verdicts.js` and `follow.js` repeat as little of `marking.py` and `follow.py` as they can.
"""

import ast
import math
import re
from typing import Any

from ..errors import BankError
from ..follow import Answer, Best, Carry, Formula, Lookup, Positive
from ..notation import exact
from ..parts import AnyField, Choice, Number, Order, Selection, fields_of
from ..problem import Problem
from .form import screen_prompt


def field_keys(problem: Problem) -> list[dict[str, Any]]:
    """Return the data with which the browser marks each field, in order."""
    cells = problem.fields
    places = {cell.id: place for place, cell in enumerate(cells)}
    return [
        {
            "id": cell.id,
            "part": number,
            "type": cell.type,
            "prompt": screen_prompt(cell.prompt),
            "accepted": [_value(cell, answer) for answer in cell.accepted],
            "mistakes": [[slug, _value(cell, answer)] for slug, answer in cell.mistakes.items()],
            "sources": [places[name] for name in cell.follow.sources()] if cell.follow else [],
            "follow": _rule(cell, cells, places),
        }
        | _details(cell)
        for number, part in enumerate(problem.parts)
        for cell in fields_of(part)
    ]


def _details(cell: AnyField) -> dict[str, Any]:
    if isinstance(cell, Number):
        return {
            "tolerance": cell.tolerance,
            "onlyRounding": cell.allows_only_rounding,
            "isRate": cell.is_rate,
            "thousands": [mark for mark in ",." if cell.parse(f"1{mark}250") == "1250"],
        }
    assert isinstance(cell, Selection), "the site has no essays"
    # A reason is given if its option is, or is not, in the answer.
    reasons = [
        [option, True, why]
        if isinstance(cell, Choice)
        else [option, option not in cell.key, f"{option}: {why}"]
        for option, why in cell.reasons.items()
        if not isinstance(cell, Order)
    ]
    partial = not isinstance(cell, Choice) and cell.partial
    return {"options": cell.options, "reasons": reasons, "partial": partial}


def _value(cell: AnyField, answer: Answer) -> float | list[str]:
    if isinstance(cell, Number):
        return float(exact(str(answer)))
    return [answer] if isinstance(answer, str) else list(answer)


def _rule(cell: AnyField, cells: list[AnyField], places: dict[str, int]) -> dict[str, Any] | None:
    def tree(formula: str) -> Any:
        filled = re.sub(r"\{([^{}]+)\}", lambda name: source(places[name[1]]), formula)
        return _tree(ast.parse(filled.strip(), mode="eval").body)

    def source(place: int) -> str:
        return f"{'answer' if isinstance(cells[place], Number | Choice) else 'length'}({place})"

    match rule := cell.follow:
        case None:
            return None
        case Formula():
            data = {"formula": tree(rule.text)}
        case Best() | Positive():
            formulas = [[option, tree(text)] for option, text in rule.formulas.items()]
            data = {"formulas": formulas, "highest": isinstance(rule, Best) and rule.highest}
        case Lookup() | Carry():
            earlier = cells[places[rule.source]]
            data = {"cases": [[_value(earlier, a), _value(cell, b)] for a, b in rule.cases]}
    return {"type": rule.type} | data


def _tree(node: ast.expr) -> Any:
    """Turn a formula into a number, or a list of an operation's name and its operands."""
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.Name("inf"):
            return math.inf
        case ast.UnaryOp(operation, operand):
            return [type(operation).__name__, _tree(operand)]
        case ast.BinOp(left, operation, right):
            return [type(operation).__name__, _tree(left), _tree(right)]
        case ast.Call(ast.Name(name), arguments):
            return [name, *map(_tree, arguments)]
    raise BankError(f"The formula {ast.unparse(node)!r} cannot be worked out.")
