"""The best blind guess: one that is learnt from old keys, and made without solving anything.

The guesser sees where a box is, how many boxes its table has, its options, and how long its prompt
is. It does not read the question. It learns from one set of problems, and is marked on another.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from .follow import Answer
from .notation import exact, show_list
from .parts import AnyField, Choice, Number, Selection, Ticks

TRIED = 2  # the commonest rules of each family that are marked, to find the best
DOUBT = 10  # failures that every guess is taken to begin with, so that a lucky one is not trusted
PROMPT_STEP = 30  # characters by which two prompts differ, when one looks longer
FEW_PROMPTS = 6
BY_PROMPT = "the length of the prompt"

Position = tuple[Hashable, ...]


@dataclass
class Box:
    """A place for one answer, with its share of the problem's points."""

    cell: AnyField
    part: str
    place: int  # among the boxes of its part, from 0
    boxes: int  # in its part
    rows: int  # in all the problem's tables
    weight: float
    _credits: dict["Guess", float] = field(default_factory=dict, init=False)

    @property
    def label(self) -> str:
        return self.part if self.boxes == 1 else f"box {self.place + 1} of {self.part}"

    @property
    def positions(self) -> list[Position]:
        """Return the ways in which a guesser can tell that boxes on two papers are alike."""
        from_end = self.place - self.boxes
        places = [None, self.place, from_end, (self.place, from_end)]
        options = self.cell.options if isinstance(self.cell, Selection) else None
        by_looks = [
            (self.part, options),
            (BY_PROMPT, options, len(self.cell.prompt) // PROMPT_STEP),
        ]
        return [*((self.part, place) for place in places), *(by_looks if options else ())]

    @cached_property
    def rankings(self) -> dict[str, Sequence[str]]:
        """Sort the options by each feature that can be seen without solving the problem."""
        if not isinstance(self.cell, Selection):
            return {}
        texts = {option: self.cell.texts.get(option, option) for option in self.cell.options}
        words = {option: set(text.replace(",", " ").split()) for option, text in texts.items()}
        sortings: dict[str, Callable[[str], Any]] = {
            "place": self.cell.options.index,
            "length": lambda option: len(texts[option]),
            "likeness": lambda option: sum(len(words[option] ^ other) for other in words.values()),
            "size": _size,
        }
        found = {}
        for name, sorting in sortings.items():
            values = {option: sorting(option) for option in texts}
            if name == "place" or len(set(values.values())) > 1:
                found[name] = sorted(texts, key=values.__getitem__)
        return found | {f"{name}, from the end": order[::-1] for name, order in found.items()}

    @cached_property
    def fitting(self) -> list[tuple[str, "Guess"]]:
        return list(_fitting(self))

    def credit(self, guess: "Guess") -> float:
        """Return what a guess earns. If it fits no option of a choice, a random option is used."""
        if guess not in self._credits:
            cell, answer = self.cell, guess.answer(self)
            if answer is not None:
                self._credits[guess] = max(cell.credit(answer, right) for right in cell.accepted)
            else:
                self._credits[guess] = self.at_random
        return self._credits[guess]

    @property
    def at_random(self) -> float:
        """Return what an option taken at random earns, in a choice."""
        cell = self.cell
        return len(cell.accepted) / len(cell.options) if isinstance(cell, Choice) else 0


def _size(option: str) -> float:
    try:
        return float(exact(option.replace("−", "-").replace("∞", "inf")))
    except (ValueError, ArithmeticError):
        return 0


class Guess(NamedTuple):
    """A rule that answers a box. `by` is "constant", "rows" or one of the box's rankings."""

    by: str
    value: Any

    def answer(self, box: Box) -> Answer | None:
        """Return what the rule writes in the box, or None if it does not fit there."""
        cell = box.cell
        if self.by in ("constant", "rows"):
            if isinstance(cell, Number):
                return None if isinstance(self.value, tuple) else self._number(box)
            names = self.value if isinstance(self.value, tuple) else ()
        else:
            ranked = box.rankings.get(self.by, ())
            names = tuple(ranked[rank] for rank in self.value if rank < len(ranked))
        if not isinstance(cell, Selection):
            return None
        names = tuple(name for name in names if name in cell.options)
        if isinstance(cell, Choice):
            return names[0] if names else None
        return cell.canonical(names)

    def _number(self, box: Box) -> str:
        return str(box.rows + self.value if self.by == "rows" else self.value)

    def __str__(self) -> str:
        if self.by == "rows":
            return f"the number of rows {self.value:+}"
        if self.by == "constant":
            return (
                f"always {show_list(self.value) if isinstance(self.value, tuple) else self.value}"
            )
        return f"option {show_list(str(rank + 1) for rank in self.value)} by {self.by}"


class Guesser:
    """Knows how well each rule did at each position on the papers that it has studied."""

    def __init__(self, studied: Iterable[Box]) -> None:
        alike = defaultdict(list)
        for box in studied:
            for position in box.positions:
                alike[position].append(box)
        self._best = {
            position: _best_guess(boxes)
            for position, boxes in alike.items()
            # Where there are few prompts, to know one by its length is to have read the question.
            if position[0] != BY_PROMPT or len({box.cell.prompt for box in boxes}) > FEW_PROMPTS
        }

    def guess(self, box: Box) -> Guess | None:
        known = [self._best[position] for position in box.positions if position in self._best]
        return max(known, key=lambda found: found[0])[1] if known else None


def _best_guess(boxes: list[Box]) -> tuple[float, Guess]:
    """Return the rule that earns most on these boxes, with a cautious estimate of its credit."""
    counts: dict[str, Counter[Guess]] = defaultdict(Counter)
    for box in boxes:
        for family, guess in box.fitting:
            counts[family][guess] += 1
    tried = dict(entry for found in counts.values() for entry in found.most_common(TRIED))
    if all(isinstance(box.cell, Number | Choice) for box in boxes):  # there is no partial credit
        tried = dict(Counter(tried).most_common(2 * TRIED))
    credits = {guess: fmean(box.credit(guess) for box in boxes) for guess in tried}
    best = max(credits, key=credits.__getitem__)
    return credits[best] * len(boxes) / (len(boxes) + DOUBT), best


def _fitting(box: Box) -> Iterator[tuple[str, Guess]]:
    """Yield the rules that give the key of this box, or one name of it, each with its family."""
    key = box.cell.key
    if isinstance(box.cell, Number):
        yield "constant", Guess("constant", key)
        if key.isdigit():
            yield "rows", Guess("rows", int(key) - box.rows)
        return
    names = (key,) if isinstance(key, str) else key
    pieces = [] if isinstance(key, str) else [("one name", (name,)) for name in key]
    for family, piece in [("whole", names), *pieces]:
        yield family, Guess("constant", piece)
        for by, ranked in box.rankings.items():
            ranks = tuple(map(ranked.index, piece))
            ranks = tuple(sorted(ranks)) if isinstance(box.cell, Ticks) else ranks
            yield f"{family} {by}", Guess(by, ranks)
