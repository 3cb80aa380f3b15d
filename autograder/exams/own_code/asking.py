"""Finds things to ask about a recorded run: an order of values, one value, and small edits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from autograder.portable.tracing.steps import Step

from .listing import Listing, Place

SHORTEST_ORDER, LONGEST_ORDER = 4, 8
OPTIONS = 4
_ASKED_BETWEEN = 0.4, 0.85  # shares of the run
_LONGEST_VALUE = 70  # characters

# What can be written in a list of answers: a short name in quotes, or a whole number.
_ATOM = r"'[A-Za-z]\w{0,5}'|\d{1,4}"
# Students count the turns of these lines in different ways.
_UNCOUNTABLE = re.compile(r"\b(while|return|raise|yield|try|except|with|def)\b|^\s*for\b")
_EDITS = [
    (r"^(\s*for .+? in )(.+):$", r"\1reversed(list(\2)):"),
    (r"^(\s*)(?!return\b)[\w.\[\]]+(\(.*\)| [-+]?= .*)$", r"\1pass"),
    (r"^(\s*)(break|continue)$", r"\1pass"),
    (r"^(\s*(?:el)?if ).+:$", r"\1False:"),
    (r"^(\s*(?:el)?if ).+:$", r"\1True:"),
    (r"\.popleft\(\)|\.pop\(0\)", ".pop()"),
    (r"\.pop\(\)", ".pop(0)"),
    *((f" {a} ", f" {b} ") for a, b in [("<", ">"), (">", "<"), ("<=", "<"), (">=", ">")]),
    *((f" {a} ", f" {b} ") for a, b in [("==", "!="), ("and", "or"), ("or", "and"), ("-", "+")]),
    (r" \+ ", " - "),
    (r" \+ \w+\([^()]*\)", ""),
    (r"\bmax\(", "min("),
    (r"\bmin\(", "max("),
]


class Watch(NamedTuple):
    """A variable to note each time that a line has run, or that a function is called."""

    event: str
    place: Place
    function: str
    name: str  # such as "state" or "node.state"


class Moment(NamedTuple):
    """A variable just after a line has run for the `turn`-th time, and values to choose among."""

    step: Step
    turn: int
    name: str
    options: list[str]


def orders(steps: Sequence[Step], listing: Listing) -> dict[Watch, list[str]]:
    """Return the values that each watch would see, if all are short. The earliest come first."""
    seen: dict[Watch, list[str]] = defaultdict(list)
    turns: dict[tuple[str, Place], int] = defaultdict(int)
    for step in steps:
        place = step.file, step.line
        turns[step.event, place] += 1
        if step.event == "call" or _is_countable(step, listing):
            for name, value in _atoms(step):
                if re.search(rf"\b{name.partition('.')[0]}\b", listing.get(place, "")):
                    seen[Watch(step.event, place, step.function, name)].append(value)
    return {w: values for w, values in seen.items() if len(values) == turns[w.event, w.place]}


def worth_asking(found: dict[Watch, list[str]]) -> list[Watch]:
    """Return the watches that see several values and are not counters. Numeric ones come last."""

    def is_worth_it(values: list[str]) -> bool:
        counts_up = all(map(str.isdecimal, values)) and values == sorted(values, key=int)
        varied = len({value.casefold() for value in values}) == len(set(values)) > 2
        return SHORTEST_ORDER <= len(values) <= LONGEST_ORDER and varied and not counts_up

    watches = [watch for watch, values in found.items() if is_worth_it(values)]
    return sorted(watches, key=lambda watch: found[watch][0].isdecimal())


def _is_countable(step: Step, listing: Listing) -> bool:
    line = listing.get((step.file, step.line))
    return step.event == "line" and line is not None and not _UNCOUNTABLE.search(line)


def _atoms(step: Step) -> Iterator[tuple[str, str]]:
    """Yield the short variables, and the short attributes with which an object's text begins."""
    for name, value in step.variables.items():
        if not name.isidentifier() or name == "_":
            continue
        if re.fullmatch(_ATOM, value):
            yield name, value.strip("'")
        elif opening := re.match(r"\w+\(([^()]*)", value):
            for attribute, atom in re.findall(rf"(\w+)=({_ATOM})(?=,|$)", opening[1]):
                yield f"{name}.{attribute}", atom.strip("'")


def moment(steps: Sequence[Step], listing: Listing, but: str, rng: Random) -> Moment | None:
    """Choose a change of a variable other than `but`, a little past the middle of the run."""
    first, last = (round(share * len(steps)) for share in _ASKED_BETWEEN)
    heaps = re.findall(r"heap\w+\(\s*(\w+)", " ".join(listing.values()))  # their order is internal
    history: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    changes = []
    for step in steps:
        for name, value in step.variables.items():
            if name not in (but.partition(".")[0], "_", *heaps) and _is_readable(name, value):
                is_new = value not in history[step.function, name]
                history[step.function, name][value] = None
                if is_new and first <= step.number <= last and _is_countable(step, listing):
                    changes.append((step, name))
    changes = [(s, name) for s, name in changes if len(history[s.function, name]) >= OPTIONS]
    if not changes:
        return None
    step, name = rng.choice(changes)
    values = list(history[step.function, name])
    # The options are values that follow one another, and the key may be at any place among them.
    start = values.index(step.variables[name]) - rng.randrange(OPTIONS)
    options = values[min(max(start, 0), len(values) - OPTIONS) :][:OPTIONS]
    rng.shuffle(options)
    turn = sum(other[1:4] == step[1:4] for other in steps[: step.number + 1])
    return Moment(step, turn, name, options)


def _is_readable(name: str, value: str) -> bool:
    hidden = re.search(r"[…<`]|Queue", value)
    return (
        name.isidentifier() and value.isprintable() and len(value) <= _LONGEST_VALUE and not hidden
    )


def edits(steps: Sequence[Step], listing: Listing, rng: Random) -> list[tuple[Place, str]]:
    """Return changed forms of the lines that ran, in a random order. Some will not run."""
    places = dict.fromkeys((s.file, s.line) for s in steps if s.event != "call")
    found = {
        (place, edited): None
        for place in places
        for line in [listing.get(place, "").partition("  #")[0].rstrip()]
        for pattern, replacement in _EDITS
        if (edited := re.sub(pattern, replacement, line, count=1)) != line and "`" not in line
    }
    return rng.sample(list(found), len(found))
