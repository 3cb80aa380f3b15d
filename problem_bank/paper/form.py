"""The answer form, on which every answer that a machine can mark is filled in as bubbles."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from problem_bank.exports.lists import listed_answers
from problem_bank.notation import decimal_places, exact
from problem_bank.parts import AnyField, Choice, Essay, Number, Ticks
from problem_bank.problem import Problem
from problem_bank.rng import Rng

from .booklet import Booklet, labelled_fields, part_of
from .layout import NONE

MAX_NAME = 8  # characters above a bubble; a longer option goes by a letter
MIN_WHOLE_DIGITS = 2
MAX_DIGITS = 8  # a longer number is chosen from a list


@dataclass(frozen=True)
class Bubbles:
    """One answer on the form: a grid with a row for each of `places`, or else named bubbles."""

    kind: str
    names: Sequence[str] = ()
    values: Sequence[str] = ()  # what each name stands for
    places: Sequence[int] = ()  # powers of ten

    @property
    def is_lettered(self) -> bool:
        return self.names != self.values


Form = dict[str, Bubbles]  # by label


def form_for(booklet: Booklet) -> Form:
    """Return the bubbles for each of a paper's boxes. An essay has none."""
    forms = (_form_of(n, question.problem) for n, question in enumerate(booklet.questions, 1))
    return {label: bubbles for form in forms for label, bubbles in form.items()}


def values_of(booklet: Booklet) -> dict[str, Sequence[str]]:
    """Return what each tick or bubble of a paper says, by the label of its box."""
    if booklet.form:
        return {label: bubbles.values for label, bubbles in form_for(booklet).items()}
    return {
        label: tick_values(cell)
        for number, question in enumerate(booklet.questions, 1)
        for label, cell in labelled_fields(number, question.problem).items()
        if isinstance(cell, Choice | Ticks)
    }


def _form_of(number: int, problem: Problem) -> Form:
    fields = labelled_fields(number, problem)
    numbers = {label: cell for label, cell in fields.items() if isinstance(cell, Number)}
    # Grids are alike across a part, and their decimals across a question, so as to hint at no key.
    decimals = max(map(_decimals, numbers.values()), default=0)
    form, seed = {}, problem.fingerprint()
    for label, cell in fields.items():
        alike = [other for name, other in numbers.items() if part_of(name) == part_of(label)]
        digits = max([MIN_WHOLE_DIGITS, *map(_whole_digits, alike)])
        if label in numbers and digits + decimals <= MAX_DIGITS:
            form[label] = Bubbles("digit", places=list(range(digits - 1, -decimals - 1, -1)))
        elif not isinstance(cell, Essay):
            form[label] = _options(cell, Rng("form", problem.seed, seed, label))
    return form


def tick_values(cell: Choice | Ticks) -> list[str]:
    """Return what each tick says. Without `none`, ticking nothing would look like no answer."""
    needs_none = isinstance(cell, Ticks) and NONE not in cell.options
    return [*cell.options, *[NONE] * needs_none]


def _options(cell: AnyField, rng: Rng) -> Bubbles:
    if isinstance(cell, Choice | Ticks):
        values = tick_values(cell)
        keeps_names = max(map(len, values)) <= MAX_NAME or len(values) > len(ascii_uppercase)
    else:
        values = [cell.show(answer) for answer in listed_answers(cell, rng)]
        keeps_names = False
    names = values if keeps_names else list(ascii_uppercase[: len(values)].lower())
    return Bubbles("any" if isinstance(cell, Ticks) else "one", names, values)


def _whole_digits(cell: Number) -> int:
    """Return how many digits the key needs before the point, or any known mistake's answer."""
    answers = (exact(str(answer)) for answer in (cell.key, *cell.mistakes.values()))
    return max((len(str(abs(round(n)))) for n in answers if isinstance(n, Fraction)), default=1)


def _decimals(cell: Number) -> int:
    key = exact(cell.key)
    if not isinstance(key, Fraction) or key.denominator == 1:
        return 0
    enough = range(decimal_places(cell.key), MAX_DIGITS)
    return next((n for n in enough if cell.is_right(str(round(key, n)))), MAX_DIGITS)
