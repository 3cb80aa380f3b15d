"""Reading answers as people type them. One that could mean two things is `Unreadable`."""

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from .errors import Unreadable
from .notation import Real, show_list

MAX_ANSWER = 1000  # characters

NOTHING = {"none", "nothing", "empty", "nil", "null", "n/a", "no path", "-", "∅", "ø"}
INFINITY = {"inf", "infinity", "infty", "infinite", "∞", "oo"}
UNITS = (
    r"min(ute)?s?|km|nodes?|states?|moves?|steps?|tiles?|points?|cuts?|leaves|leaf|actions?"
    r"|dollars?|euros?|times?|sweeps?|backtracks?|assignments?"
)
_PLAIN_SIGNS = str.maketrans("−–—‐‒⁄’‘“”", "-----/''\"\"")
_LABEL = r"^(?:[^=≈<>!\d-][^=≈<>!]*)?[=≈] ?|^(?:about|approx\.?|~) ?"  # as in V(A) = 3
_PUNCTUATION = r"[\s,;:.{}\[\]()<>→⇒=/|&+'\"-]"
_CONJUNCTIONS = ("and", "or", "then")
_WORKING = re.compile(
    r"\s*[(\[]\s*(?:[fgh]\s*=\s*)?\d[\d\s.,+=]*[)\]]|\s*[:=,^]?\s*(?:[fgh]\s*=\s*)?\d[\d.+=]*"
)
_LETTERS = r"[^\W\d_]+"


def tidy(text: str) -> str:
    """Remove the differences that keyboards and word processors make in `text`."""
    if len(text) > MAX_ANSWER:
        raise Unreadable(f"An answer can have at most {MAX_ANSWER} characters.")
    if text.isascii():
        return " ".join(text.split())
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    spaced = re.sub(r"[ᵈᵐ¹²³⁰⁴-⁹]+", r"^\g<0>", spaced)  # or 2⁶ would become 26
    letters = unicodedata.normalize("NFKD", spaced).translate(_PLAIN_SIGNS)
    kept = (c for before, c in pairwise(" " + letters) if not _is_ornament(c, before))
    return " ".join("".join(kept).split())


def _is_ornament(character: str, before: str) -> bool:
    """Return whether a character, such as an accent, can be ignored.

    The stroke in ≠, a crossing out and the bar over a recurring digit cannot.
    """
    category = unicodedata.category(character)
    is_stroke = unicodedata.combining(character) == 1
    return category == "Cf" or (category == "Mn" and not is_stroke and not before.isdigit())


def read_number(text: str, like: Real = 0.5) -> Real:
    """Read `37 1/3`, `37,33`, `112/3`, `-inf`, `11%`, `123,456` or `V = 33 minutes`.

    `like` is a number of the expected sort. It settles whether 1,250 has a decimal comma.
    """
    bare = re.sub(_LABEL, "", tidy(text).lower())
    bare = re.sub(rf"[$€£]| ?(%|{UNITS})?\.*$", "", bare).strip()
    sign = -1 if bare.startswith("-") else 1
    bare = _ungrouped(re.sub(r"^[+-] ?", "", bare), like)
    if bare in INFINITY:
        return sign * math.inf
    if re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", bare):
        return sign * Fraction(bare.replace(",", "."))
    mixed = re.fullmatch(r"(?:(\d+)(?: | ?\+ ?| and ))?(\d+) ?/ ?(\d+)", bare)
    if mixed and int(mixed[3]) and not (sign < 0 and "+" in bare):  # -1 + 1/2 is not -1 1/2
        return sign * (int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3])))
    raise Unreadable(f"{text.strip()!r} is not one number. Write it like 12, 37.33 or 37 1/3.")


def _ungrouped(digits: str, like: Real) -> str:
    """Remove the separators between thousands from `digits`."""
    grouped = re.fullmatch(r"([1-9]\d{0,2})([,. '_])\d{3}(\2\d{3})*((?!\2)[.,]\d+)?", digits)
    if not grouped:
        return digits
    first, mark, more_groups, decimals = grouped.groups()
    if digits == f"{first},000" and int(first) in (like, -like):
        raise Unreadable(f"{digits} could be {first} or {first}000. Leave the comma out.")
    large = not -1000 < like < 1000
    between_thousands = {",": large or like % 1 == 0, ".": large}.get(mark, True)
    return digits.replace(mark, "") if between_thousands or more_groups or decimals else digits


def read_names(text: str, options: Sequence[str], *, ordered: bool) -> list[str]:
    """Read `a, c`, `C A`, `{A,C}`, `AC`, `S -> A` or `none` as a list of `options`.

    A number after a name, as in `B(7)`, is working and is passed over. A long name may be cut
    short if only one option starts that way.
    """
    if options and all(re.fullmatch(r"\w+=-?\w+", option) for option in options):
        return _read_pairs(text, options)
    names, gaps = _Vocabulary(options).read(text)
    if ordered:
        _refuse_paths(names, gaps)
    else:
        _refuse_ranges(names, gaps, options)
    return names


def _read_pairs(text: str, options: Sequence[str]) -> list[str]:
    """Read `X=red, Y = g`, `(X, red)` or `X1 Y2`, where each option is a name and a value."""
    if tidy(text).casefold() in NOTHING:
        return []
    words, _ = _Vocabulary(list(dict.fromkeys("=".join(options).split("=")))).read(text)
    pairs = ["=".join(words[i : i + 2]) for i in range(0, len(words), 2)]
    for pair in pairs:
        if pair not in options:
            raise Unreadable(f"{pair!r} is not one of {show_list(options)}.")
    return pairs


def _refuse_paths(names: list[str], gaps: list[str]) -> None:
    """Refuse an answer such as `S-A, S-B`, which is two paths and not a list of four states."""
    restarts = {gaps[i] for i in range(1, len(names)) if names[i] == names[0]}
    if restarts and names[1] != names[0] and gaps[1] not in restarts:
        raise Unreadable("This looks like several paths. Give one list, with commas throughout.")


def _refuse_ranges(names: list[str], gaps: list[str], options: Sequence[str]) -> None:
    """Refuse `A-C` or `A->C` in a set, as it may be a range or an edge. `A-C-E` is three names."""
    for i, (one, other) in enumerate(pairwise(names), 1):
        gap, alone = gaps[i], gaps[i] not in (gaps[i - 1], gaps[i + 1])
        skips = abs(options.index(one) - options.index(other)) > 1
        if alone and (re.fullmatch("-+>|→", gap) or (skips and re.fullmatch("-+", gap))):
            raise Unreadable(f"Is {one}{gap}{other} just those two? List each one, with commas.")


class _Vocabulary:
    """Options by their tidy spellings. Case counts only if it tells two of them apart."""

    def __init__(self, options: Sequence[str]) -> None:
        spelled = {tidy(option): option for option in options}
        folded = {spelling.casefold(): option for spelling, option in spelled.items()}
        self.any_case = len(folded) == len(spelled)
        self.spelled = folded if self.any_case else spelled
        self.longest_first = sorted(filter(None, self.spelled), key=len, reverse=True)
        self.has_digits = any(c.isdigit() for spelling in spelled for c in spelling)
        spare = (rf"\b{word}\b" for word in _CONJUNCTIONS if word not in self.spelled)  # OR, Oregon
        self.gap = re.compile(f"(?:{'|'.join([_PUNCTUATION, *spare])})*")

    def read(self, text: str) -> tuple[list[str], list[str]]:
        """Return the options that `text` names, and the gap before each and after the last."""
        typed = tidy(text)
        rest = typed.casefold() if self.any_case else typed
        if rest in self.spelled:
            return [self.spelled[rest]], ["", ""]
        bare = rest.strip("{}[]()<>'\",;. ").casefold()
        if bare in NOTHING - self.spelled.keys() or re.fullmatch(r"[{\[(] ?[}\])]\.?", rest):
            return [], [""]
        # In "leaf C", the first word is no run of the leaves L, E, A and F.
        allow_runs = typed.isupper() or len(re.findall(_LETTERS, typed)) <= 1
        names, gaps = [], []
        while True:
            start, spelling = self._next_name(rest)
            gaps.append(rest[:start].replace(" ", "") or rest[:start])
            if not (rest := rest[start:]):
                break
            found, length = self._take(rest, spelling, allow_runs=allow_runs)
            names += found
            gaps += [""] * (len(found) - 1)
            working = None if self.has_digits else _WORKING.match(rest, length)
            rest = rest[working.end() if working else length :]
        if not names or _is_open_ended(gaps):
            raise Unreadable(f"Write out each one that you mean, from {self._listed()}.")
        return names, gaps

    def _next_name(self, text: str) -> tuple[int, str]:
        """Return where the leading separator ends, and the longest name that follows it."""
        gap = self.gap.match(text)
        end = gap.end() if gap else 0
        # A name may itself begin like a gap, as -3 and (1, 2) do.
        for start in range(end + 1):
            if not text[:start][-1:].isalpha():
                for spelling in self.longest_first:
                    if start + len(spelling) > end and text.startswith(spelling, start):
                        return start, spelling
        return end, ""

    def _take(self, text: str, spelling: str, *, allow_runs: bool) -> tuple[list[str], int]:
        """Return the options that the first word of `text` stands for, and its length."""
        letters_only = spelling.isalpha() and not self.has_digits
        after = text[len(spelling) : len(spelling) + 1]
        if spelling and not (after.isalpha() if letters_only else after.isalnum()):
            return [self.spelled[spelling]], len(spelling)
        match = re.match(_LETTERS if letters_only else r"\w+", text)
        word = match[0] if match else text[0]
        single_letters = all(len(each) == 1 for each in self.spelled)
        if allow_runs and single_letters and set(word) <= self.spelled.keys():
            return [self.spelled[letter] for letter in word], len(word)
        longer = [option for each, option in self.spelled.items() if each.startswith(word)]
        if len(longer) == 1 and word.isalpha():
            return longer, len(word)
        raise Unreadable(f"{word!r} is not one of {self._listed()}.")

    def _listed(self) -> str:
        return show_list(self.spelled.values())


def _is_open_ended(gaps: list[str]) -> bool:
    """Return whether a list says more than its names do, as `1, 3, ..., 9` and `> 9` do."""
    outline = re.sub(r"<(?![-=])([^<>]*)>", r"(\1)", "x".join(gaps))  # <A, B> is in brackets
    return bool(re.search(r"\.\.|<|^>|[+>]$", outline.strip("{}[]() ")))
