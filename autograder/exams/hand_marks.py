"""Reads the marks that a person gives, for a box or for a whole question."""

import re
import unicodedata

from problem_bank.errors import Unreadable
from problem_bank.marking import FieldMark, Verdict
from problem_bank.parts import Essay

_AMOUNT = r"\d{1,6}(?:[.,]\d{1,20})?(?:e[-+]\d\d?)?|[.,]\d{1,6}"
AWARD = re.compile(rf"award:? *(?:full|{_AMOUNT})", re.IGNORECASE)
ROUNDING = 0.005  # points are printed to two places
NOT_MARKED = "This has no mark yet. Type its points, or 0 if it was left blank."


def read_points(text: str, most: float) -> float:
    """Read `7`, `7,5`, `3+4`, `7/10`, `full` or `award 7`. Raises `Unreadable`."""
    bare = re.sub("^award:?", "", unicodedata.normalize("NFKC", text).lower().replace(" ", ""))
    terms, slash, out_of = bare.partition("/")
    if bare == "full":
        return most
    amounts = re.split(r"(?<!e)\+", terms)
    if not all(re.fullmatch(_AMOUNT, amount) for amount in amounts):
        raise Unreadable(f"Type the points, as a number from 0 to {round(most, 2):g}.")
    if slash and not (re.fullmatch(_AMOUNT, out_of) and abs(_number(out_of) - most) <= ROUNDING):
        raise Unreadable(f"This is out of {round(most, 2):g}. Type the points as a decimal.")
    score = sum(map(_number, amounts))
    if score > most + ROUNDING:
        raise Unreadable(f"This is worth only {round(most, 2):g}.")
    return min(score, most)


def read_essay_mark(cell: Essay, text: str, most: float) -> FieldMark:
    """Read points, or the letters of the rubric's items that were met. Raises `Unreadable`."""
    if not text:
        raise Unreadable(NOT_MARKED)
    rubric = cell.lettered_rubric()
    met = tuple(sorted(set(re.sub(r"[\s,;+]", "", text.upper()))))
    if not (met and set(met) <= rubric.keys()):
        return hand_mark(cell.id, read_points(text, most), most)
    return hand_mark(cell.id, most * sum(rubric[letter].share for letter in met), most, met)


def hand_mark(
    name: str, score: float, most: float, met: tuple[str, ...] | None = None
) -> FieldMark:
    verdict: Verdict = "wrong" if not score else "right" if score >= most - ROUNDING else "partial"
    return FieldMark(name, verdict, score, most, "Marked by hand.", answer=met)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
