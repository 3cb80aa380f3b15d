"""The shape of a statement is what remains when names and layout are taken away."""

import builtins
import collections
import copy
import functools
import heapq
import itertools
import keyword
import math
import queue
import random
import re
from collections.abc import Container, Iterable
from typing import NamedTuple

_TOKEN = re.compile(r"\d[\w.]*+|\.?\w++|[-+*/%&|^<>=!:]=|\*\*|//|->|\S")
_DEFINED = re.compile(r"(?:\bdef |\bclass |\bself\.|^ {4}(?=\w++:))(\w++)", re.MULTILINE)
_MODULES = (collections, copy, functools, heapq, itertools, math, queue, random)
_MODULE_PREFIX = re.compile(rf"\b(?:{'|'.join(module.__name__ for module in _MODULES)})\.")
_TYPES = (list, dict, set, str, collections.deque, queue.Queue)
_KEYWORDS = frozenset(keyword.kwlist)
_LAYOUT = frozenset("(),:")
_WITHOUT_EFFECT = frozenset(("import", "from", "pass", "print", "assert", '"', "."))
_MIRRORED = {">": "<", ">=": "<=", "elif": "if"}
_UPDATES = frozenset(("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="))


class Shape(NamedTuple):
    """Each number is a hash, which means nothing outside this process."""

    exact: int  # of the tokens in order, with the student's names numbered as they first appear
    loose: int  # of the same tokens in any order, and with all those names alike
    wording: int  # of the tokens with the names as written
    sets: tuple[str, ...]  # the student's names that it gives a value
    uses: tuple[str, ...]  # their other names in it
    is_function: bool


def fixed_names(given: Iterable[str]) -> frozenset[str]:
    """Collect the names that a student cannot change: Python's, and those of the given code."""
    standard = (name for owner in (builtins, *_MODULES, *_TYPES) for name in dir(owner))
    return frozenset(standard).union(*map(_DEFINED.findall, given))


def shape_of(code: str, fixed: Container[str]) -> Shape | None:
    """Return a statement's shape, or None if it is one that says nothing, such as an import."""
    tokens = _TOKEN.findall(_MODULE_PREFIX.sub("", code))
    if not tokens or tokens[0] in _WITHOUT_EFFECT:
        return None
    tokens = _spelt_out(_without_annotations(tokens))
    assigned = _assigned_part(tokens)
    names: dict[str, int] = {}
    sets: list[str] = []
    parts: list[str | int] = []
    kept: list[str] = []
    for place, (token, following) in enumerate(itertools.pairwise([*tokens, ""])):
        if _is_own_name(token, following, fixed):
            if place < assigned and token not in names:
                sets.append(token)
            parts.append(names.setdefault(token, len(names)))
        elif token not in _LAYOUT:
            parts.append(token)
            kept.append(_MIRRORED.get(token, token))
    loose = hash((len(parts), *sorted(kept)))
    uses = tuple(names)[len(sets) :]
    return Shape(
        hash(tuple(parts)), loose, hash((*parts, *names)), tuple(sets), uses, "def" in kept
    )


def _is_own_name(token: str, following: str, fixed: Container[str]) -> bool:
    if token[0] == ".":
        return token[1:] not in fixed
    is_word = token.isidentifier() and token not in _KEYWORDS
    return is_word and not (following == "(" and token in fixed)


def _without_annotations(tokens: list[str]) -> list[str]:
    if tokens[1:2] == [":"] and "=" in tokens:
        return [tokens[0], *tokens[tokens.index("=") :]]
    if tokens[0] != "def":
        return tokens
    heading, depth = tokens[:3], 0
    for before, token in itertools.pairwise(tokens[2:]):
        depth += (before in "([{") - (before in ")]}")
        if depth == 1 and before in ("(", ",", "*", "**"):
            heading.append(token)
    return heading


def _spelt_out(tokens: list[str]) -> list[str]:
    """Write `a += b` as `a = a + b`."""
    for place, token in enumerate(tokens):
        if token in _UPDATES:
            return [*tokens[:place], "=", *tokens[:place], token[0], *tokens[place + 1 :]]
    return tokens


def _assigned_part(tokens: list[str]) -> int:
    """Count the tokens at the start of a statement in which names are given a value."""
    if tokens[0] == "def":
        return len(tokens)
    sign = "in" if tokens[0] == "for" else "="
    return tokens.index(sign) if sign in tokens else 0
