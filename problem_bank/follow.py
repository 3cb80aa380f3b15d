"""Follow-through: the answer that is right given a student's own earlier answers.

The rules are data, so a stored problem marks the same whatever becomes of its kind.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from .errors import BankError
from .notation import Real, exact

Answer = str | tuple[str, ...]
Answers = Mapping[str, Answer]

_SOURCE = re.compile(r"\{([^{}]+)\}")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
    "sqrt": math.sqrt,
    "ln": math.log,
}


@dataclass(frozen=True)
class Formula:
    """A number, such as `min(45, 2 + 9/10 * {train})`, where `{train}` is an earlier answer.

    It may use + - * /, inf, min, max, abs, sqrt and ln. Ticks or an order stand for their length.
    """

    text: str
    type: Literal["formula"] = "formula"

    def sources(self) -> list[str]:
        return _SOURCE.findall(self.text)

    def apply(self, given: Answers, keys: Answers, key: Answer) -> list[Answer]:
        return [str(_evaluate(self.text, given))]


@dataclass(frozen=True)
class Best:
    """The option whose formula comes out lowest, or highest. Any of equals will do."""

    formulas: dict[str, str]
    highest: bool = False
    type: Literal["best"] = "best"

    def sources(self) -> list[str]:
        return _SOURCE.findall(" ".join(self.formulas.values()))

    def apply(self, given: Answers, keys: Answers, key: Answer) -> list[Answer]:
        scores = {option: _evaluate(text, given) for option, text in self.formulas.items()}
        best = (max if self.highest else min)(scores.values())
        return [option for option, score in scores.items() if score == best]


@dataclass(frozen=True)
class Positive:
    """A rule for ticks: an option is ticked if its formula comes out above zero."""

    formulas: dict[str, str]
    type: Literal["positive"] = "positive"

    def sources(self) -> list[str]:
        return _SOURCE.findall(" ".join(self.formulas.values()))

    def apply(self, given: Answers, keys: Answers, key: Answer) -> list[Answer]:
        return [tuple(name for name, text in self.formulas.items() if _evaluate(text, given) > 0)]


@dataclass(frozen=True)
class Lookup:
    """A rule that lists answers to `source`, each with the answer that follows from it here.

    Numbers are written `str(number)`, and ticks in the order of their options.
    """

    source: str
    cases: tuple[tuple[Answer, Answer], ...]
    type: Literal["lookup"] = "lookup"

    def sources(self) -> list[str]:
        return [self.source]

    def apply(self, given: Answers, keys: Answers, key: Answer) -> list[Answer]:
        return [answer for earlier, answer in self.cases if earlier == given[self.source]]


@dataclass(frozen=True)
class Carry:
    """A list that gains and loses what the key does, starting from the answer to `source`.

    `cases`, as in a lookup, come first: they are for mistakes that alter the change itself.
    """

    source: str
    cases: tuple[tuple[Answer, Answer], ...] = ()
    type: Literal["carry"] = "carry"

    def sources(self) -> list[str]:
        return [self.source]

    def apply(self, given: Answers, keys: Answers, key: Answer) -> list[Answer]:
        if known := Lookup(self.source, self.cases).apply(given, keys, key):
            return known
        if keys[self.source] and not given[self.source]:
            return []  # or writing "none" all the way down would pay
        return [_merged(keys[self.source], key, given[self.source])]


def _aligned(old: Answer, new: Answer) -> dict[int, int]:
    """Map the old position of each item that both lists share to its new position."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {a + i: b + i for a, b, size in blocks for i in range(size)}


def _merged(before: Answer, after: Answer, theirs: Answer) -> Answer:
    """Apply to `theirs` the removals and insertions that turn `before` into `after`."""
    kept, places = _aligned(before, after), _aligned(before, theirs)
    slots = [[name] for name in theirs] + [[]]
    strays = [i for i in range(len(theirs)) if i not in places.values()]
    for i, name in enumerate(before):
        if i not in kept:
            for j in [places[i]] if i in places else [j for j in strays if name in slots[j]][:1]:
                slots[j].clear()
    anchors = {new: places[old] for old, new in kept.items() if old in places}
    for i in reversed([i for i in range(len(after)) if i not in kept.values()]):
        following = next((j for new, j in anchors.items() if new > i), -1)
        slots[0 if kept and i < min(kept.values()) else following].insert(0, after[i])
    return tuple(name for slot in slots for name in slot)


Follow = Formula | Best | Positive | Lookup | Carry


def _evaluate(text: str, given: Answers) -> Real:
    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return exact(number)
            case ast.Name("inf"):
                return math.inf
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(value, arguments))
        raise SyntaxError

    def number(source: re.Match[str]) -> str:
        answer = given[source[1]]
        return f"({answer if isinstance(answer, str) else len(answer)})"

    try:
        filled = _SOURCE.sub(number, text)
        return exact(value(ast.parse(filled.strip(), mode="eval").body))
    except (SyntaxError, TypeError, RecursionError):
        raise BankError(f"The formula {text!r} cannot be worked out.") from None
