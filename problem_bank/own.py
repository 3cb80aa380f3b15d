"""An instructor's own question, read from a table of settings into an ordinary problem."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .errors import BankError, unknown
from .markup.mathematics import drawing
from .markup.pictures import Picture, read_picture
from .markup.tree import Node, parse
from .notation import exact
from .parts import MAX_CRITERIA, AnyField, Choice, Criterion, Essay, Number, Ticks
from .problem import OWN, Problem
from .reading import read_number

MAX_TEXT = 20_000  # characters
MAX_PICTURES = 10
ANSWER = "answer"  # the id of the question's one field
EXACT = 1e-9  # to a `Number`, a tolerance of 0 means the usual rounding

_Points = Annotated[float, Field(gt=0, le=1_000_000)]
_Line = Annotated[str, Field(min_length=1, max_length=500)]
_Value = _Line | int | float
# What TOML's double quotes make of \beta, \frac, \right, \times and \neq.
_SWALLOWED = re.compile(
    r"[\b\f]|\r(?!\n)|\t(?:imes|ext\w*|heta|au|ilde|op?)\b|\n(?:eq?|eg|abla|otin)\b(?=[^\n$]*\$)"
)


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: str = Field(min_length=1, max_length=MAX_TEXT)
    title: str = Field("", max_length=200)
    points: _Points | None = None
    solution: str = Field("", max_length=MAX_TEXT)
    rubric: dict[_Line, _Points] = Field({}, max_length=MAX_CRITERIA)
    lines: int = Field(8, ge=1, le=28)
    options: list[_Value] = Field([], min_length=2, max_length=len(ascii_lowercase))
    answer: _Value | list[_Value] | None = None
    tolerance: float | None = Field(None, ge=0, allow_inf_nan=False)


def own_problem(values: Mapping[str, Any], folder: Path, points: float = 1) -> Problem:
    """Return the question that `values` describe, whose images are found from `folder`.

    It is worth `points` unless it has points or a rubric of its own. Raises `BankError`.
    """
    settings = _read(values)
    title, cell = _field(settings, settings.points or sum(settings.rubric.values()) or points)
    return Problem(
        (settings.text,),
        (cell,),
        (settings.solution,) if settings.solution else (),
        kind=OWN,
        title=settings.title or title,
        topic="Own questions",
        markdown=True,
        pictures=_checked_pictures(settings, folder),
    )


def _read(values: Mapping[str, Any]) -> _Settings:
    try:
        return _Settings.model_validate(dict(values))
    except ValidationError as error:
        fault = error.errors()[0]
    name = str(fault["loc"][0])
    if fault["type"] == "extra_forbidden":
        raise BankError(unknown("setting", name, _Settings.model_fields))
    if name == "rubric":
        example = '{ "Defines the term" = 2, "Gives an example" = 1 }'
        raise BankError(f"rubric must give up to {MAX_CRITERIA} items their points: {example}.")
    raise BankError(f"{name}: {fault['msg']}.")


def _field(settings: _Settings, points: float) -> tuple[str, AnyField]:
    """Return the usual title of this sort of question, and what it asks for."""
    if settings.options:
        _refuse(settings, "a question with options", "rubric", "lines", "tolerance")
        return "Multiple choice", _selection(settings, points)
    if settings.answer is not None:
        _refuse(settings, "a question whose answer is a number", "rubric", "lines")
        return "Calculation", _number(settings, points)
    _refuse(settings, "a question with no answer", "tolerance")
    total = sum(settings.rubric.values())
    if total and abs(total - points) > 0.005:
        raise BankError(f"The rubric adds up to {total:g} points, but the question has {points:g}.")
    rubric = tuple(Criterion(text, worth / total) for text, worth in settings.rubric.items())
    essay = Essay(ANSWER, "Answer", "", points=points, rubric=rubric, lines=settings.lines)
    return "Written answer", essay


def _refuse(settings: _Settings, what: str, *names: str) -> None:
    for name in names:
        if name in settings.model_fields_set:
            raise BankError(f"{name} does not apply to {what}.")


def _number(settings: _Settings, points: float) -> Number:
    given = settings.answer
    try:
        key = exact(given) if isinstance(given, int | float) else read_number(str(given))
    except ValueError:
        raise BankError(
            f"The answer {given!r} is not a number. Give options to choose from or, for a "
            "question that a person marks, call it the solution."
        ) from None
    if isinstance(given, str) and re.search("[,%]", given):
        raise BankError(f"The answer {given!r} could be read in two ways. Give a plain number.")
    tolerance = -1 if settings.tolerance is None else settings.tolerance
    if tolerance == 0 and "/" in str(key):
        tolerance = EXACT
    return Number(ANSWER, "Answer", key, points=points, tolerance=tolerance)


def _selection(settings: _Settings, points: float) -> Choice | Ticks:
    wordings = [str(option).strip() for option in settings.options]
    if len(set(wordings)) < len(wordings):
        raise BankError("Two options are the same.")
    names = tuple(ascii_lowercase[: len(wordings)])
    if any(wording.casefold() in names for wording in wordings):  # such as the states A and B
        names = tuple(str(number) for number in range(1, len(wordings) + 1))
    texts, answer = dict(zip(names, wordings, strict=True)), settings.answer
    if answer is None:
        raise BankError('answer is missing. Give the right option, as in answer = "b".')
    if isinstance(answer, list):
        key = [_option(each, texts) for each in answer]
        return Ticks(ANSWER, "Choose all that apply.", key, names, texts=texts, points=points)
    return Choice(ANSWER, "Choose one.", _option(answer, texts), names, texts=texts, points=points)


def _option(answer: object, texts: dict[str, str]) -> str:
    """Return the name of the option that `answer` gives by its wording, or else by that name."""
    given = str(answer).strip()
    worded = [name for name, text in texts.items() if text == given]
    if not worded and given.casefold() not in texts:
        names = ", ".join(texts)
        raise BankError(f"The answer {given!r} is not an option. Give its text or one of {names}.")
    return worded[0] if worded else given.casefold()


def _checked_pictures(settings: _Settings, folder: Path) -> dict[str, Picture]:
    """Read every image and try every formula, so that a fault shows before anything is printed."""
    nodes = list(_nodes(settings))
    for node in nodes:
        if node.tag in ("math", "display"):
            drawing(node.text, display=node.tag == "display")
        elif node.tag == "text" and (command := re.search(r"\\[a-z]+(?=\{)", node.text)):
            raise BankError(f"{command[0]} is outside a formula. Put it in $...$, or use Markdown.")
    files = dict.fromkeys(node.target for node in nodes if node.tag == "img")
    if len(files) > MAX_PICTURES:
        raise BankError(f"A question can have at most {MAX_PICTURES} images.")
    return {file: read_picture(folder / file) for file in files}


def _nodes(settings: _Settings) -> Iterator[Node]:
    blocks = [(text, False) for text in (settings.text, settings.solution)]
    lines = [(str(text).strip(), True) for text in (*settings.options, *settings.rubric)]
    for text, inline in blocks + lines:
        if _SWALLOWED.search(text):
            raise BankError(
                "Between double quotes, TOML changes a backslash, as in \\frac or \\times. "
                "Put text with LaTeX between single quotes: 'like this'."
            )
        yield from parse(text, inline=inline).walk()
