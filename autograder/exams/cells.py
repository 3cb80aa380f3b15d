"""What a spreadsheet does to an answer: undone where that is certain, else put to a person."""

import re
from contextlib import suppress

from problem_bank.errors import Unreadable
from problem_bank.notation import exact
from problem_bank.parts import AnyField, Number, Selection

_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[iyg]|mei|jun|jui|jul|giu|lug|aug|ao[uû]|ago|se[pt]"
    r"|o[ckut]t|nov|d[eéi][czs]|ene|gen)[^\W\d]{0,6}\.?"
)
_STORED_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?: [\d:]+)?")
_SHOWN_DATE = re.compile(
    rf"\d\d?\.?[-/ ]{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+|\d\d?([-/.])\d\d?\1(?:19|20)?\d\d"
    r"|\d{4}/\d\d?/\d\d?|\d+:\d\d(?::\d\d)?(?: [ap]m)?",
    re.IGNORECASE,
)
_SERIALS = range(36_526, 55_000)  # how a date in 2000 to 2050 shows once it is made a number
PLAIN_FORMULA = re.compile(r"=[-+]?(?:inf\w*|[\d.]+(?:/[\d.]+)?)", re.IGNORECASE)
_RETYPE = "Look at the paper, and type it again after an apostrophe, as in '1/2."
_CONFIRM = "Look at the paper. Type its answer or, if that is this number, `award 0`."


def require_infinity_kept(cell: AnyField, text: str) -> None:
    """Raise `Unreadable` for an 8 that may have been ∞ before the sheet was saved."""
    eight = text.strip().removeprefix("+")
    if isinstance(cell, Number) and eight in ("8", "-8") and cell.key == eight.replace("8", "inf"):
        raise Unreadable(
            "Windows saves ∞ as 8 in a CSV that is not UTF-8. If the paper has ∞, type inf. "
            "If it has 8, save the sheet as .xlsx or CSV UTF-8, or type `award 0`."
        )


def restored(cell: AnyField, text: str) -> str:
    """The answer as it was typed. Raises `Unreadable` if a spreadsheet may have changed it."""
    if text.startswith("=") and not PLAIN_FORMULA.fullmatch(text):
        raise Unreadable(f"This is a formula, not an answer. {_RETYPE}")
    if text.startswith("#") and not _is_right(cell, text):
        raise Unreadable(f"The spreadsheet took this for a formula, as it does -inf. {_RETYPE}")
    if date := _STORED_DATE.fullmatch(text):
        month, day = int(date[2]), int(date[3])
        raise Unreadable(
            f"The spreadsheet made this a date, perhaps from {month}/{day} or {day}/{month}. "
            + _RETYPE
        )
    if isinstance(cell, Number) and re.fullmatch(r"-?\d+\.\d{13,}", text):
        text = f"{float(text):.12g}"  # 0.30000000000000004 was 0.3
    if (doubt := _doubt(cell, text)) and not _is_right(cell, text):
        raise Unreadable(doubt)
    return text


def _is_right(cell: AnyField, text: str) -> bool:
    with suppress(Unreadable):
        return cell.is_right(cell.parse(text))
    return False


def _doubt(cell: AnyField, text: str) -> str:
    """Why a wrong answer may be the spreadsheet's doing, and what to do about it."""
    if _SHOWN_DATE.fullmatch(text):
        return f"The spreadsheet seems to have made this a date or a time. {_RETYPE}"
    if isinstance(cell, Number):
        serial = re.fullmatch(r"\d{5}", text) and int(text) in _SERIALS
        if serial and not 1000 < exact(cell.key) < 10**7:
            return f"This looks like a date's serial number. {_CONFIRM}"
        if re.fullmatch(r"\d[.,]\d+E\+[1-9]\d", text):
            return f"The spreadsheet has rounded this number. {_RETYPE}"
    # Where the comma is the decimal mark, the list 2,10 is saved as 2,1.
    pair = re.fullmatch(r"(-?\d+)[.,](\d+)", text)
    if pair and isinstance(cell, Selection) and pair[2] + "0" in cell.options:
        return f"This may have been {pair[1]}, {pair[2]}0. Put a space after the comma."
    return ""
