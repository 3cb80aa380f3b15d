"""Reads what `arad grade` wrote under `similarity/`: groups of students, and matching lines."""

import csv
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from autograder.common.errors import UsageError
from autograder.common.sheets import as_spreadsheet_text

from .features import Located, Profiler
from .scores import LEAD, Pair

FOLDER, PAIRS, FAILURES = "similarity", "pairs.csv", "failures.json"
STARTER, GIVEN, SUBMISSIONS, EARLIER = "starter", "given", "submissions", "earlier"

_REPEATS_TRIED = 4  # places of one feature in one submission
_LONGEST_GAP = 3  # statements that may be added or moved within a match
_SHORTEST_MATCH = 2  # statements


class Group(NamedTuple):
    """Students whom leads connect. Work from an earlier term is named `TERM/ID`."""

    students: list[str]
    pairs: list[Pair]  # the most alike first


class Lines(NamedTuple):
    """A range of lines, counted from 1, with both ends included."""

    file: str
    first: int
    last: int


class Match(NamedTuple):
    student: Lines
    other: Lines


@dataclass(frozen=True)
class Comparison:
    student_files: dict[str, str]  # the text of each, by the name that `Lines.file` has
    other_files: dict[str, str]
    matches: list[Match]
    same_failures: list[str]  # the questions that both get wrong in the same way


def read_pairs(out: Path) -> list[Pair]:
    """Return the pairs of an output folder, the most alike first."""
    if not (path := out / FOLDER / PAIRS).is_file():
        return []
    names = {as_spreadsheet_text(name): name for name in code_folders(out / FOLDER)}
    try:
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))[1:]
        return [Pair(names[one], names[other], float(score)) for one, other, score in rows]
    except (KeyError, ValueError, csv.Error) as error:
        raise UsageError(f"{path} was changed. Run `arad grade` to write it again.") from error


def read_groups(out: Path, lowest_score: float = LEAD) -> list[Group]:
    """Gather the pairs that deserve a look into groups, the most alike first."""
    pairs = [pair for pair in read_pairs(out) if pair.score >= lowest_score]
    groups: dict[str, set[str]] = {}
    for pair in pairs:
        both = (groups.setdefault(name, {name}) for name in (pair.student, pair.other))
        smaller, larger = sorted(both, key=len)
        if smaller is not larger:
            larger |= smaller
            groups |= dict.fromkeys(smaller, larger)
    found: dict[int, Group] = {}
    for pair in pairs:
        members = groups[pair.student]
        if id(members) not in found:
            found[id(members)] = Group(sorted(members), [])
        found[id(members)].pairs.append(pair)
    return list(found.values())


def compare(out: Path, student: str, other: str) -> Comparison:
    """Set two students' code side by side. Raises KeyError for a name that has no code."""
    root = out / FOLDER
    folders = code_folders(root)
    files = read_code(folders[student]), read_code(folders[other])
    profiler = profiler_for(root)
    left, right = (_in_order(profiler.read(each)[0]) for each in files)
    runs = _runs(_align(left, right, profiler.given.structure), left, right)
    matches = [
        Match(_lines([left[i] for i, _ in run]), _lines([right[j] for _, j in run])) for run in runs
    ]
    failures = json.loads((root / FAILURES).read_bytes())
    same = failures.get(student, {}).items() & failures.get(other, {}).items()
    return Comparison(*files, sorted(matches), sorted(question for question, _ in same))


def code_folders(root: Path) -> dict[str, Path]:
    """Map each name that a pair can have to the folder of its code."""
    current = {place.name: place for place in sorted(root.glob(f"{SUBMISSIONS}/*/"))}
    return current | {f"{p.parent.name}/{p.name}": p for p in sorted(root.glob(f"{EARLIER}/*/*/"))}


def read_code(place: Path) -> dict[str, str]:
    return {path.name: path.read_text("utf-8", "replace") for path in sorted(place.glob("*.py"))}


def profiler_for(root: Path) -> Profiler:
    return Profiler([*read_code(root / STARTER).values(), *read_code(root / GIVEN).values()])


def _in_order(scopes: list[list[Located]]) -> list[Located]:
    statements = (each for scope in scopes for each in scope)
    return sorted(statements, key=lambda each: (each.file, each.statement.first_line))


def _align(left: list[Located], right: list[Located], given: set[int]) -> dict[int, int]:
    """Pair each statement with at most one of the other's, by the features that they share."""
    places: dict[int, list[int]] = defaultdict(list)
    for j, each in enumerate(right):
        for feature in set(each.features) - given:
            places[feature].append(j)
    votes = Counter(
        (i, j)
        for i, each in enumerate(left)
        for feature in set(each.features)
        for j in places[feature][:_REPEATS_TRIED]
    )
    # Students repeat themselves from one question to the next, so the neighbours have a say.
    support = {
        (i, j): sum(votes[i + step, j + step] for step in (-2, -1, 0, 0, 1, 2)) for i, j in votes
    }
    partners: dict[int, int] = {}
    taken = set()
    for i, j in sorted(support, key=lambda pair: (-support[pair], pair)):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return partners


def _runs(
    partners: dict[int, int], left: list[Located], right: list[Located]
) -> list[list[tuple[int, int]]]:
    """Gather the pairs of statements that lie close together on both sides."""
    runs: list[list[tuple[int, int]]] = []
    for i, j in sorted(partners.items()):
        if runs and _is_near(left, i, runs[-1][-1][0]) and _is_near(right, j, runs[-1][-1][1]):
            runs[-1].append((i, j))
        else:
            runs.append([(i, j)])
    return [run for run in runs if len(run) >= _SHORTEST_MATCH]


def _is_near(statements: list[Located], one: int, other: int) -> bool:
    return abs(one - other) <= _LONGEST_GAP and statements[one].file == statements[other].file


def _lines(run: list[Located]) -> Lines:
    first = min(each.statement.first_line for each in run)
    return Lines(run[0].file, first, max(each.statement.last_line for each in run))
