"""Making problems: from a seed and a difficulty, from a name, or from typed text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from .errors import BankError, Unreadable, unknown
from .follow import Answer
from .kind import Kind, Range, Spec, Want
from .networks import typed_text
from .parts import AnyField, Choice, Essay, Number
from .problem import Problem
from .reading import MAX_ANSWER
from .rng import Rng

DEFAULT = "medium"
MAX_TYPED = 20_000  # characters
RETRIES = 8  # for a variant that repeats an earlier one
AIMED = 400  # draws, before a value of a balanced measure is taken to be out of reach


def generate(kind: Kind[Any], seed: int | str, difficulty: str = DEFAULT) -> Problem:
    """Make the problem for `seed`. `difficulty` is a level, measures or both: `hard steps=6..7`."""
    return replace(
        pose(kind, sample_instance(kind, seed, difficulty)), seed=str(seed), difficulty=difficulty
    )


def variants(
    kind: Kind[Any], seed: int | str, count: int, difficulty: str = DEFAULT
) -> Iterator[Problem]:
    """Yield `count` problems, which differ for as long as new ones are easy to find."""
    seen: set[str] = set()
    retries = RETRIES
    for number in range(count):
        for retry in range(retries + 1):
            own = f"{seed}.{number}" if number else str(seed)
            problem = generate(kind, f"{own}.{retry}" if retry else own, difficulty)
            if (fingerprint := problem.fingerprint()) not in seen:
                break
        else:
            retries = 0  # the kind has run out
        seen.add(fingerprint)
        yield problem


def named(kind: Kind[Any], name: str) -> Problem:
    """Return one of the kind's well-known problems."""
    specs = kind.named()
    if name not in specs:
        raise BankError(unknown(f"{kind.name} problem named", name, specs))
    return replace(pose(kind, specs[name]), name=name)


def typed(kind: Kind[Any], source: object) -> Problem:
    """Make a problem from text in the kind's syntax, from GraphML or from a networkx graph."""
    text = typed_text(source)
    if len(text) > MAX_TYPED:
        raise BankError(f"A typed problem can have at most {MAX_TYPED:,} characters.")
    problem = pose(kind, kind.read("\n".join(text.removeprefix("\ufeff").splitlines())))
    for cell in problem.fields:
        _check_answerable(cell)
    return problem


def _check_answerable(cell: AnyField) -> None:
    """Refuse names or numbers with which a right answer could be marked wrong."""
    if isinstance(cell, Essay):
        return
    key = cell.show(cell.key)
    if len(key) > MAX_ANSWER:
        raise BankError(f"The answer to {cell.id} is too long to write. Make the problem smaller.")
    if isinstance(cell, Number):
        if not cell.is_right(cell.parse(key)):
            raise BankError(f"The answer to {cell.id} has too many digits. Use rounder numbers.")
        return
    samples: list[Answer] = [cell.key, *cell.options]
    if not isinstance(cell, Choice):
        samples = [cell.key, (), *((option,) for option in cell.options), cell.options[:12]]
    for answer in samples:
        with suppress(Unreadable):
            if cell.show(answer).strip() and cell.parse(cell.show(answer)) == answer:
                continue
        raise BankError(
            f"The answer {cell.show(answer)!r} to {cell.id} could be read in two ways. Use names "
            "that differ in their letters or digits, and call nothing none."
        )


def pose(kind: Kind[Spec], spec: Spec) -> Problem:
    """Return the kind's problem for `spec`, labelled with its measures and misconceptions."""
    problem = kind.pose(spec)
    explained = {**kind.misconceptions, **problem.misconceptions}
    slugs = [slug for cell in problem.fields for slug in cell.mistakes]
    if missing := [slug for slug in slugs if slug not in explained]:
        raise BankError(f"{kind.name} does not explain its misconception {missing[0]!r}.")
    return replace(
        problem,
        kind=kind.name,
        topic=kind.topic,
        title=problem.title or kind.title,
        measures={name: int(value) for name, value in kind.measure(spec).items()},
        misconceptions={slug: explained[slug] for slug in slugs},
    )


def sample_instance(kind: Kind[Spec], seed: int | str, difficulty: str = DEFAULT) -> Spec:
    """Return the first instance from `seed` that has the wanted measures.

    Each balanced measure has its value chosen first. Otherwise the value that is easiest to draw
    would come up most often, and be worth guessing.
    """
    asked = read_difficulty(kind, difficulty)
    rng = Rng(kind.name, seed)
    aimed = replace(asked, aims={name: asked.pick(name, rng) for name in kind.balanced})
    for want in chain(repeat(aimed, AIMED if kind.balanced else 0), repeat(asked, kind.attempts)):
        spec = kind.draw(rng, want)
        if spec is not None:
            found = kind.measure(spec)
            if want.allows({name: found[name] for name in want.ranges}):
                return spec
    raise BankError(
        f"None of {kind.attempts:,} {kind.name} problems had {difficulty}. "
        "Widen a range or drop a requirement."
    )


def read_difficulty(kind: Kind[Any], difficulty: str) -> Want:
    """Read a request. Measures given without a level are the only ones that must be met."""
    terms = _terms(difficulty)
    levels = [term.lower() for term in terms if "=" not in term]
    if len(levels) > 1:
        raise BankError(f"Give one level, not {' and '.join(levels)}. A measure is like steps=4.")
    level = levels[0] if levels else DEFAULT
    if level not in kind.levels:
        raise BankError(unknown("difficulty", level, kind.levels))
    pairs = [term.split("=", 1) for term in terms if "=" in term]
    if levels or not any(name in kind.measures for name, _ in pairs):
        pairs = [term.split("=", 1) for term in _terms(kind.levels[level])] + pairs
    ranges = {name: (measure.low, measure.high) for name, measure in kind.measures.items()}
    settings = {name: values[0] for name, values in kind.settings.items()}
    for name, value in pairs:
        if name in ranges:
            ranges[name] = _range(kind, name, value)
        elif name not in settings:
            raise BankError(unknown(f"{kind.name} measure or setting", name, [*ranges, *settings]))
        elif value not in kind.settings[name]:
            raise BankError(unknown(name, value, kind.settings[name]))
        else:
            settings[name] = value
    return Want(level, ranges, settings)


def _terms(text: str) -> list[str]:
    return re.sub(r" ?(=|\.\.) ?", r"\1", " ".join(text.split())).replace(",", " ").split()


def _range(kind: Kind[Any], name: str, text: str) -> Range:
    about, least, most = kind.measures[name]
    text = {"yes": "1", "true": "1", "no": "0", "false": "0"}.get(text.lower(), text)
    match = re.fullmatch(r"(\d{1,12})?(\.\.|-|–)?(\d{1,12})?", text)
    if not match or not (match[1] or (match[3] and match[2] == "..")):
        raise BankError(f"Write {name} as a number, a range such as 3..5, or yes or no.")
    low = int(match[1] or least)
    high = int(match[3] or most) if match[2] else low
    if max(low, least) > min(high, most):
        raise BankError(
            f"No {kind.name} problem has {name}={text}: "
            f"{name} ({about}) runs from {least} to {most}."
        )
    return max(low, least), min(high, most)
