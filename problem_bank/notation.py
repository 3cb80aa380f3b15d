"""Numbers and lists of names, as people write them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

from .errors import Unreadable

Real = Fraction | float  # a float only for the infinities
MAX_ANSWER = 1000  # characters

NOTHING = {"none", "nothing", "empty", "-", "∅", "ø", ""}
INFINITY = {"inf", "infinity", "infty", "infinite", "∞", "oo"}
UNITS = (
    r"min(ute)?s?|km|nodes?|states?|moves?|steps?|tiles?|points?|cuts?|leaves|leaf|actions?"
    r"|dollars?|euros?|hours?|times?|sweeps?|backtracks?|assignments?"
)
_DASHES = str.maketrans({"−": "-", "–": "-", "—": "-", "⁄": "/", "’": "'"})
_FILLER = re.compile(r"(?:[\s,;:.{}\[\]()<>→⇒=/|&+'\"-]|\b(?:and|or|then)\b)*")
_ANNOTATION = re.compile(
    r"\s*[(\[]\s*(?:[fgh]\s*=\s*)?\d[\d\s.,+=]*[)\]]|\s*[:=,]?\s*(?:[fgh]\s*=\s*)?\d[\d.+=]*"
)


def exact(value: Real | str) -> Real:
    """`value` as a fraction, unless it is infinite. A float is taken as it prints."""
    if value in (math.inf, -math.inf, "inf", "-inf"):
        return float(value)
    return Fraction(str(value) if isinstance(value, float) else value)


def show_number(value: Real | str) -> str:
    """As on a blackboard: 12, 2.5, 37 1/3, −∞."""
    if isinstance(value, int):
        return str(value).replace("-", "−")
    number = exact(value)
    sign, size = "−" * (number < 0), max(number, -number)
    if isinstance(size, float):
        return sign + "∞"
    whole, rest = divmod(size, 1)
    if 10**6 % size.denominator == 0:
        return sign + f"{whole}.{int(rest * 10**6):06}".rstrip("0").rstrip(".")
    if size.denominator > 100:
        return f"{sign}{float(size):.3f}"
    return f"{sign}{whole} {rest}" if whole else f"{sign}{rest}"


def show_list(names: Iterable[object]) -> str:
    return ", ".join(map(str, names)) or "none"


def tidy(text: str) -> str:
    """`text` without the differences that keyboards and word processors make."""
    if len(text) > MAX_ANSWER:
        raise Unreadable(f"An answer can have at most {MAX_ANSWER} characters.")
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    spaced = re.sub(r"(?=[ᵈᵐ])", "^", spaced)  # or the power in bᵈ would become a product
    letters = unicodedata.normalize("NFKD", spaced).translate(_DASHES)
    kept = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(kept.split())


def read_number(text: str, like: Real = 0.5) -> Real:
    """Read `37 1/3`, `37,33`, `112/3`, `-inf`, `11%`, `123,456` or `V = 33 minutes`.

    `like` is a number of the expected sort. It settles whether 1,250 has a decimal comma.
    """
    bare = re.sub(r"^[^=\d]*[\w)]?\)? ?[=≈] ?|^(about|approx\.?|[~≈]) ?", "", tidy(text).lower())
    bare = re.sub(rf"[$€£]| ?(%|{UNITS})?\.*$", "", bare).strip()
    sign = -1 if bare.startswith("-") else 1
    bare = re.sub(r"^[+-] ?", "", bare)
    if bare in INFINITY:
        return sign * math.inf
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([,. '_])\d{3}(\1\d{3})*", bare):
        large = not -1000 < like < 1000
        if grouped[2] or {",": large or like % 1 == 0, ".": large}.get(grouped[1], True):
            bare = bare.replace(grouped[1], "")
    if re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", bare):
        return sign * Fraction(bare.replace(",", "."))
    mixed = re.fullmatch(r"(?:(\d+)(?: | ?\+ ?| and ))?(\d+) ?/ ?(\d+)", bare)
    if mixed and int(mixed[3]):
        return sign * (int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3])))
    raise Unreadable(f"{text.strip()!r} is not one number. Write it like 12, 37.33 or 37 1/3.")


def read_names(text: str, options: Sequence[str]) -> list[str]:
    """Read `a, c`, `C A`, `{A,C}`, `AC`, `S -> A` or `none` as a list of `options`.

    A number after a name, as in `B(7)`, is working and is passed over. A long name may be cut
    short if only one option starts that way.
    """
    if options and all(re.fullmatch(r"\w+=-?\w+", option) for option in options):
        return _read_pairs(text, options)
    spelled = {tidy(option): option for option in options}
    rest = tidy(text)
    if len({name.casefold() for name in spelled}) == len(spelled):
        spelled, rest = {k.casefold(): v for k, v in spelled.items()}, rest.casefold()
    if rest in spelled:
        return [spelled[rest]]
    if rest.strip("{}[](). ").casefold() in NOTHING - spelled.keys():
        return []
    longest_first = sorted(spelled, key=len, reverse=True)
    numeric = any(c.isdigit() for name in spelled for c in name)
    names = []
    while rest:
        filler = _FILLER.match(rest)
        skip = filler.end() if filler else 0
        # A name may itself begin with a filler, as -3 and (1, 2) do.
        starts = (i for i in range(skip + 1) if not rest[:i][-1:].isalpha())
        hits = ((i, n) for i in starts for n in longest_first if rest.startswith(n, i))
        at, name = next(((i, n) for i, n in hits if i + len(n) > skip), (skip, ""))
        rest = rest[at:]
        if not rest:
            break
        found, rest = _take(rest, name, spelled)
        names += found
        if not numeric and (working := _ANNOTATION.match(rest)):
            rest = rest[working.end() :]
    return names


def _read_pairs(text: str, options: Sequence[str]) -> list[str]:
    """Read `X=red, Y = g`, `(X, red)` or `X1 Y2`, where each option is a name and a value."""
    words = read_names(text, list(dict.fromkeys("=".join(options).split("="))))
    pairs = ["=".join(words[i : i + 2]) for i in range(0, len(words), 2)]
    for pair in pairs:
        if pair not in options:
            raise Unreadable(f"{pair!r} is not one of {show_list(options)}.")
    return pairs


def _take(text: str, name: str, spelled: dict[str, str]) -> tuple[list[str], str]:
    """The options that open `text`, and what is left. `name` is the longest that matches."""
    letters_only = name.isalpha() and not any(c.isdigit() for option in spelled for c in option)
    after = text[len(name) : len(name) + 1]
    if name and not (after.isalpha() if letters_only else after.isalnum()):
        return [spelled[name]], text[len(name) :]
    match = re.match(r"[^\W\d_]+" if letters_only else r"\w+", text)
    word = match[0] if match else text[0]
    run_together = all(len(option) == 1 for option in spelled) and set(word) <= spelled.keys()
    if run_together:
        return [spelled[letter] for letter in word], text[len(word) :]
    longer = [option for short, option in spelled.items() if short.startswith(word)]
    if len(longer) == 1 and word.isalpha():
        return longer, text[len(word) :]
    raise Unreadable(f"{word!r} is not one of {show_list(spelled.values())}.")
