"""What a problem asks for: five types of field, and tables of them.

Every answer is plain data. A number is a string such as "112/3" or "-inf", a choice is an
option, and ticks and orders are tuples of options.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from itertools import chain, islice
from string import ascii_uppercase
from typing import Any, Literal

from .errors import BankError, Unreadable
from .follow import Answer, Follow
from .notation import decimal_places, exact, show_decimal, show_list, show_number
from .reading import read_names, read_number, tidy

MAX_CRITERIA = 26  # each has a letter


@dataclass
class Field(ABC):
    """A field is one thing that the student answers.

    `also` holds every other right answer. `mistakes` maps a misconception's slug to the answer it
    gives; any that is right is dropped. `at` is the shape on which the answer belongs.
    """

    id: str
    prompt: str
    key: Any
    _: KW_ONLY
    also: tuple[Any, ...] = ()
    mistakes: dict[str, Any] = field(default_factory=dict)
    follow: Follow | None = None
    points: float = 1
    at: str = ""

    def __post_init__(self) -> None:
        self.key = self.canonical(self.key)
        others = dict.fromkeys(map(self.canonical, self.also))
        self.also = tuple(answer for answer in others if answer != self.key)
        faulty = ((slug, self.canonical(answer)) for slug, answer in self.mistakes.items())
        self.mistakes = {slug: answer for slug, answer in faulty if not self.is_right(answer)}

    @property
    def accepted(self) -> tuple[Answer, ...]:
        """Return every right answer, the key first."""
        return self.key, *self.also

    def shown_keys(self) -> list[str]:
        return list(map(self.show, self.accepted))

    def is_right(self, answer: Answer) -> bool:
        return any(self.same(answer, right) for right in self.accepted)

    def distractors(self, count: int = 3) -> list[Answer]:
        """Return up to `count` different wrong answers: known mistakes first, then near misses."""
        found: list[Answer] = []
        for answer in islice(chain(self.mistakes.values(), self.near_misses()), 200):
            if len(found) >= count:
                break
            if not (self.is_right(answer) or any(self.same(answer, seen) for seen in found)):
                found.append(answer)
        return found

    def same(self, answer: Answer, other: Answer) -> bool:
        """Return whether `answer` counts as `other`."""
        return answer == other

    def credit(self, answer: Answer, right: Answer) -> float:
        """Return the share of the credit for `right` that `answer` earns, from 0 to 1."""
        return float(self.same(answer, right))

    def show(self, answer: Answer) -> str:
        """Write `answer` as a person would write it."""
        return answer if isinstance(answer, str) else show_list(answer)

    @abstractmethod
    def canonical(self, answer: Any) -> Answer:
        """Return the stored form of an answer given in code."""

    @abstractmethod
    def parse(self, text: str) -> Answer:
        """Return the stored form of a typed answer, or raise `Unreadable`."""

    @abstractmethod
    def near_misses(self) -> Iterable[Answer]:
        """Yield wrong answers that look like the key."""


@dataclass(kw_only=True)
class Number(Field):
    """A field whose answer is an int, a Fraction or ±inf.

    Unless `tolerance` is set, a whole key is exact, and any other may be rounded to two decimal
    places or, below 0.1, to two significant figures. A key that `is_rate` is from 0 to 1, and may
    be answered as a percentage.
    """

    tolerance: float = -1
    is_rate: bool = False
    type: Literal["number"] = "number"

    def __post_init__(self) -> None:
        key = self.canonical(self.key)
        # A tolerance meant for rounding must not pass 0 for a small key, as stored ones may.
        size = max(exact(key), -exact(key))
        if self.tolerance < 0 or 0 < size <= exact(self.tolerance) <= exact(0.01):
            self.tolerance = _rounding(key) if "/" in key else 0
        super().__post_init__()
        self.is_rate |= 0 < exact(key) <= 1 and str(100 * exact(key)) in self.also

    @property
    def allows_only_rounding(self) -> bool:
        """Return whether the tolerance is the default, which depends on the number's size."""
        return self.tolerance in (0, _rounding(self.key))

    def canonical(self, answer: Any) -> str:
        return str(answer if type(answer) in (int, Fraction) else exact(answer))

    def parse(self, text: str) -> str:
        key = exact(self.key)
        number = read_number(text, like=key)
        is_percentage = self.is_rate and ("%" in text or 1 < number <= 100 or number == 100 * key)
        return str(number / 100 if is_percentage else number)

    def same(self, answer: Answer, other: Answer) -> bool:
        if answer == other or "inf" in answer or "inf" in other:
            return answer == other
        # A mistaken answer may need rounding, and may be much larger or smaller than the key.
        rounded = self.allows_only_rounding and "/" in other
        slack = _rounding(str(other)) if rounded else self.tolerance
        return slack > 0 and -exact(slack) <= exact(str(answer)) - exact(str(other)) <= exact(slack)

    def show(self, answer: Answer) -> str:
        number, places = exact(str(answer)), decimal_places(str(answer))
        if places > 2 and isinstance(number, Fraction) and number.denominator > 100:
            return show_decimal(number, places + 2).replace("-", "−")
        return show_number(str(answer))

    def shown_keys(self) -> list[str]:
        percentage = str(100 * exact(self.key)) if self.is_rate else None
        others = (self.show(answer) + "%" * (answer == percentage) for answer in self.also)
        return [self.show(self.key), *others]

    def near_misses(self) -> Iterator[str]:
        key = exact(self.key)
        if isinstance(key, float):
            yield from (str(-key), "0", "1", "-1")
            return
        is_fine = key % 1 and abs(key) < 3 and self.tolerance < 0.05
        step = 10 * exact(_rounding(self.key)) if is_fine else 1
        # The run of neighbours shifts with the key, so that the key is not always the middle one.
        below = (key.numerator * 7 + len(self.prompt)) % 4
        for offset in chain(range(-below, 0), range(1, 30)):
            if key < 0 or key + offset * step >= 0:
                yield str(key + offset * step)


def _rounding(number: str) -> float:
    """Return one unit in the last decimal place that an answer must give."""
    return float(f"1e-{decimal_places(number)}")


@dataclass
class Selection(Field):
    """A field answered from `options`, which are short enough to type.

    `texts` holds the full wording of options such as "a" and "b". `reasons` says why an option is
    right or wrong. With `on_figure`, each option is the id of a shape that can be clicked.
    """

    options: tuple[str, ...]
    _: KW_ONLY
    texts: dict[str, str] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # whole answers, in lower case
    on_figure: bool = False

    def __post_init__(self) -> None:
        self.options = tuple(self.options)
        if len(set(self.options)) < len(self.options):
            raise BankError(f"The options of {self.id!r} repeat.")
        super().__post_init__()

    def known(self, names: Iterable[str]) -> tuple[str, ...]:
        names = tuple(names)
        for name in names:
            if name not in self.options:
                raise BankError(f"{name!r} is not among the options of {self.id!r}.")
        return names

    def read(self, text: str) -> list[str]:
        wording = _wording(text)
        if wording in self.aliases:
            return [self.aliases[wording]]
        worded = [option for option, full in self.texts.items() if _wording(full) == wording]
        if len(worded) == 1 and wording not in map(_wording, self.options):
            return worded
        return read_names(text, self.options, ordered=isinstance(self, Order))


def _wording(text: str) -> str:
    return tidy(text).casefold().rstrip(".")


@dataclass(kw_only=True)
class Choice(Selection):
    """A field whose answer is one option."""

    type: Literal["choice"] = "choice"

    def canonical(self, answer: Any) -> str:
        return self.known([answer])[0]

    def parse(self, text: str) -> str:
        for pair in (("yes", "true"), ("no", "false")):
            meant = [option for option in self.options if option.casefold() in pair]
            if len(meant) == 1 and _wording(text) in pair:
                return meant[0]
        names = self.read(text)
        if len(set(names)) != 1:
            raise Unreadable(f"Give exactly one of {show_list(self.options)}.")
        return names[0]

    def near_misses(self) -> tuple[str, ...]:
        return self.options


@dataclass(kw_only=True)
class Ticks(Selection):
    """A field whose answer is any number of options, in any order."""

    partial: bool = True
    type: Literal["ticks"] = "ticks"

    def canonical(self, answer: Any) -> tuple[str, ...]:
        ticked = self.known(answer)
        return tuple(option for option in self.options if option in ticked)

    def parse(self, text: str) -> tuple[str, ...]:
        everything = _wording(text) == "all" and "all" not in map(_wording, self.options)
        return self.canonical(self.options if everything else self.read(text))

    def credit(self, answer: Answer, right: Answer) -> float:
        """Subtract the share of wrong options ticked from the share of right ones ticked."""
        if answer == right or not (right and self.partial):
            return float(answer == right)
        hits = len(set(answer) & set(right))
        wrong = (len(answer) - hits) / max(1, len(self.options) - len(right))
        return max(0, hits / len(right) - wrong)

    def near_misses(self) -> Iterator[tuple[str, ...]]:
        key = set(self.key)
        for i, option in enumerate(self.options):
            # Some differ in two places, or the key would be the one that all the rest resemble.
            yield self.canonical(key ^ {option, self.options[i // 2]})
        for option in self.options:
            yield self.canonical(key ^ {option})


@dataclass(kw_only=True)
class Order(Selection):
    """A field whose answer is a sequence of options, which may repeat."""

    partial: bool = True
    type: Literal["order"] = "order"

    def canonical(self, answer: Any) -> tuple[str, ...]:
        return self.known(answer)

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(self.read(text))

    def credit(self, answer: Answer, right: Answer) -> float:
        """Divide the longest common subsequence by the longer list. Under half earns nothing."""
        if answer == right or not self.partial:
            return float(answer == right)
        lengths = [0] * (len(right) + 1)
        for name in answer:
            above = lengths.copy()
            for i, wanted in enumerate(right):
                lengths[i + 1] = above[i] + 1 if name == wanted else max(lengths[i], above[i + 1])
        share = lengths[-1] / max(len(answer), len(right))
        return share if share >= 0.5 else 0

    def near_misses(self) -> Iterator[tuple[str, ...]]:
        key = self.key
        for i in reversed(range(1, len(key))):
            yield *key[: i - 1], key[i], key[i - 1], *key[i + 1 :]
        for option in self.options:
            if option not in key:
                yield *key[:-1], option
                yield *key, option
        yield key[:-1]


@dataclass(frozen=True)
class Criterion:
    """One item of a rubric."""

    text: str
    share: float  # of the field's points


@dataclass(kw_only=True)
class Essay(Field):
    """Free text, which has no key: a person marks it."""

    rubric: tuple[Criterion, ...] = ()
    lines: int = 8  # of handwriting
    type: Literal["essay"] = "essay"

    def lettered_rubric(self) -> dict[str, Criterion]:
        return dict(zip(ascii_uppercase, self.rubric, strict=False))

    def canonical(self, answer: Any) -> str:
        return str(answer)

    def parse(self, text: str) -> str:
        raise Unreadable("A person marks this answer.")

    def near_misses(self) -> tuple[()]:
        return ()


AnyField = Number | Choice | Ticks | Order | Essay


@dataclass
class Table:
    """Rows of cells, each of which is a given text or a field.

    The table's `points` are divided among its fields, in proportion to their own points.

    A field with no prompt takes one from its column and the text that opens its row.
    """

    id: str
    prompt: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str | AnyField, ...], ...]
    _: KW_ONLY
    points: float = 1
    type: Literal["table"] = "table"

    def __post_init__(self) -> None:
        self.columns, self.rows = tuple(self.columns), tuple(map(tuple, self.rows))
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns):
                raise BankError(f"Row {number} of {self.id!r} needs {len(self.columns)} cells.")
            heading = f"{self.columns[0]} {row[0]}" if isinstance(row[0], str) else f"Row {number}"
            for column, cell in zip(self.columns, row, strict=True):
                if not isinstance(cell, str) and not cell.prompt:
                    cell.prompt = f"{heading.strip()}: {column}"


Part = AnyField | Table


def fields_of(part: Part) -> list[AnyField]:
    """Return a table's fields, row by row, or else the part itself."""
    if isinstance(part, Table):
        return [cell for row in part.rows for cell in row if not isinstance(cell, str)]
    return [part]


def shares(part: Part) -> list[tuple[AnyField, float]]:
    """Return each field of a part, with the points that it is worth."""
    fields = fields_of(part)
    total = sum(cell.points for cell in fields) or 1
    return [(cell, part.points * cell.points / total) for cell in fields]
