"""The answers in a drop-down list, chosen so that the right one does not stand out."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, count, islice

from ..follow import Answer
from ..notation import exact
from ..parts import AnyField, Choice, Number, Order, Ticks
from ..rng import Rng

LENGTH = 8
MOST_EDITS = 12  # tried before a list is left short

Names = tuple[str, ...]
Edit = Callable[[Names], Names]


def listed_answers(cell: AnyField, rng: Rng) -> list[Answer]:
    """Return one right answer and some wrong ones, in the order in which they are shown."""
    if isinstance(cell, Choice):
        right = rng.choice(cell.accepted)  # the key is always the first of those that tie
        return [name for name in cell.options if name == right or not cell.is_right(name)]
    if isinstance(cell, Number):
        return rng.shuffled([cell.key, *_wrong_numbers(cell, rng)])
    assert isinstance(cell, Ticks | Order), "an essay has no answers to list"
    right = rng.choice(cell.accepted)
    return rng.shuffled([right, *_wrong_names(cell, tuple(right), rng)])


def _wrong_numbers(cell: Number, rng: Rng) -> list[str]:
    """Choose numbers on both sides of the key, so that its rank by size does not give it away."""
    found: list[str] = []
    for direction, wanted in ((-1, rng.integer(0, LENGTH - 1)), (1, LENGTH - 1)):
        for number in map(str, islice(_beside_key(cell, direction), 200)):
            if len(found) >= wanted:
                break
            if not (cell.is_right(number) or any(cell.same(number, seen) for seen in found)):
                found.append(number)
    return found


def _beside_key(cell: Number, direction: int) -> Iterator[Fraction | float]:
    """Yield the mistaken answers on one side of the key, and then the nearest numbers there."""
    key = exact(cell.key)
    mistakes = [exact(answer) for answer in cell.mistakes.values()]
    yield from (number for number in mistakes if (number > key) == (direction > 0))
    step = exact(0.1) if key % 1 and -3 < key < 3 and cell.tolerance < 0.05 else Fraction(1)
    step *= 1 + int(exact(cell.tolerance) / step)
    for distance in count(1):
        number = key + direction * distance * step
        if key >= 0 > number:  # most such keys are counts or costs, so nobody would choose this
            return
        yield number


def _wrong_names(cell: Ticks | Order, right: Names, rng: Rng) -> list[Names]:
    """Make wrong answers by editing the right answer and one mistaken answer.

    Every edit is made to every answer so far. If each wrong answer were one edit from the right
    one, the right one would be the one that all the others resemble.
    """
    answers = [right, *rng.sample(cell.mistakes.values(), min(1, len(cell.mistakes)))]
    for _ in range(MOST_EDITS):
        if len(answers) >= LENGTH:
            break
        edit = _toggle(cell, right, rng) if isinstance(cell, Ticks) else _rewrite(cell, right, rng)
        edited = [answer for answer in map(edit, answers) if not cell.is_right(answer)]
        answers = list(dict.fromkeys(chain(answers, edited)))
    return answers[1:LENGTH]


def _toggle(cell: Ticks, right: Names, rng: Rng) -> Edit:
    """Return an edit that is as likely to take a tick away as to add one."""
    unticked = tuple(name for name in cell.options if name not in right)
    names = rng.choice([right, unticked]) or cell.options
    toggled = set(rng.sample(names, min(1, len(names))))
    return lambda answer: cell.canonical(set(answer) ^ toggled)


def _rewrite(cell: Order, right: Names, rng: Rng) -> Edit:
    """Return an edit that swaps, drops, adds or replaces a name. A path keeps its two ends."""
    unused = [name for name in cell.options if name not in right]
    keeps_ends = bool(unused) and len(right) > 2
    first, end = int(keeps_ends), len(right) - (keeps_ends and not cell.partial)
    at = rng.integer(first, max(first, end - 1))
    if not unused or (at + 1 < end and rng.chance(0.3)):
        return lambda names: (*names[:at], *names[at : at + 2][::-1], *names[at + 2 :])
    new = (rng.choice(unused),)
    dropped, added = rng.choice([(1, ()), (0, new), (1, new)])
    return lambda names: (*names[:at], *added, *names[at + dropped :])
