"""Who is in the class: a platform's downloaded gradebook, or any spreadsheet of students."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.sheets import read_sheet

from ..names import LONGEST_NAME, safe_id, words

# Each role's headings, best first, in lower case and without spaces or punctuation.
_HEADINGS = {
    "link": "aradid",
    "id": "id studentid studentnumber studentno idnumber userid username login loginid netid "
    "identifier orgdefinedid sisuserid sisloginid sid uid email emailaddress studentemail "
    "rosteridentifier githubusername githublogin githubhandle github",
    "name": "name fullname studentname student displayname",
    "first": "firstname givenname givennames forename first",
    "last": "lastname surname familyname last",
    "team": "team teamname teamid teamnumber",
    "group": "group groupname gruppe groupe grupo",
    "time": "submittedat submitted submissiontime lastmodifiedsubmission",
}
_KNOWN = {heading for headings in _HEADINGS.values() for heading in headings.split()}
_KEYS = {
    "Canvas": ["id"],
    "Moodle": ["identifier"],
    "Blackboard": ["username"],
    "Brightspace": ["username", "orgdefinedid"],
}
# What staff type for a student who works alone. Taken for a name, it would make them all a team.
_NO_TEAM = re.compile(
    r"0*|na|nan|nil|null|no|none|false|tb[acd]|pending|unknown|alone|self|single|solo|independent"
    r"|individual(ly|work)?|un(assigned|grouped|paired)|no(team|group|partner)s?(yet)?"
    r"|not(yet|applicable|assigned|inany.*|ina(team|group)|amember.*)"
)
_PARTICIPANT = re.compile(r"\D+(\d+)")
# A title may have brackets of its own, so the details are the last pair, and have a colon.
BLACKBOARD_COLUMN = re.compile(r"(.*?)\s*(?:\[([^\[\]:]*:[^\[\]]*)\])?\s*\|\d+")


@dataclass(frozen=True, slots=True, eq=False)
class Person:
    row: int
    cells: list[str]
    key: str  # the ID that the platform matches on, or else the row's best
    ids: tuple[str, ...]  # all that the row has
    name: str
    link: str = ""  # the ID of their submission, where staff have had to say
    team: str = ""  # any member's work is the team's
    group: str = ""  # may be a lab group, so only work that is named for it is the group's
    time: str = ""


@dataclass(frozen=True)
class Roster:
    source: str  # for messages
    platform: str  # "" if it is no platform's own
    header: list[str]
    people: list[Person]
    points_possible: list[str] | None = None  # Canvas's row

    def column(self, *headings: str) -> int | None:
        found = [squashed(cell) for cell in self.header]
        return next((found.index(heading) for heading in headings if heading in found), None)

    @property
    def last_modified_column(self) -> int | None:
        """Moodle's "Last modified (grade)". In any language it is the second such heading."""
        if self.platform != "Moodle":
            return None
        dated = [place for place, cell in enumerate(self.header) if cell.endswith(")")]
        return self.column("lastmodifiedgrade") or next(iter(dated[1:]), None)

    def with_key(self, student: str) -> list[Person]:
        return self._index.get(("key", student.casefold()), [])

    def with_link(self, student: str) -> list[Person]:
        return self._index.get(("link", student.casefold()), [])

    def with_id(self, student: str) -> list[Person]:
        """Find people by main ID, or else by another ID, an email's start or a bare number."""
        plain = student.casefold()
        return (
            self.with_key(student)
            or self._index.get(("id", plain))
            or self._index.get(("loose", plain.lstrip("0")), [])
        )

    def with_any_id(self, student: str) -> list[Person]:
        """Find everyone who has this ID of any kind, since two kinds of ID may share a number."""
        others = self._index.get(("id", student.casefold()), [])
        return list(dict.fromkeys(self.with_id(student) + others))

    def with_name(self, name: str) -> list[Person]:
        return self._index.get(("name", squashed(name)), [])

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            parts = words(person.name[:LONGEST_NAME])
            ids = [student.casefold() for student in person.ids]
            spellings = {
                "key": [person.key.casefold(), safe_id(person.key).casefold()],
                "link": [person.link.casefold()],
                "id": ids,
                "loose": [student.partition("@")[0].lstrip("0") for student in ids],
                # With any word first, as in "Doe, Jane".
                "name": ["".join(parts[cut:] + parts[:cut]) for cut in range(len(parts))],
            }
            for kind, texts in spellings.items():
                for text in set(texts) - {""}:
                    index[kind, text].append(person)
        return dict(index)


@lru_cache(1000)  # most cells of a gradebook are alike
def squashed(text: str) -> str:
    return "".join(words(text))


def read_roster(path: Path) -> Roster:
    header, rows = read_sheet(path, lambda cell: squashed(cell) in _KNOWN)
    return roster_of(str(path), header, rows)


def roster_of(source: str, header: list[str], rows: dict[int, list[str]]) -> Roster:
    platform = _platform(header, list(rows.values()))
    columns = _columns(platform, header)
    if not (columns["id"] or columns["name"] or columns["last"]):
        raise UsageError(f"{source} needs a header row, with a column ID, Username, Email or Name.")
    people: dict[str, Person] = {}
    lettered = _has_lettered_teams(columns, rows.values())
    points = None
    for number, cells in rows.items():
        if platform == "Canvas" and not people and not cells[columns["id"][0]]:
            # In any language, Points Possible is the only row above the students that has numbers.
            points = cells if any(cell[:1].isdigit() for cell in cells) else points
            continue
        if squashed(cells[0]) in ("total", "average") and number == max(rows):
            continue
        person = _person(number, cells, columns, platform, lettered)
        if not person.key:
            raise UsageError(f"{source}, row {number} has neither an ID nor a name.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.key, re.IGNORECASE):
            raise UsageError(
                f"{source}, row {number}: a spreadsheet has rounded the ID to {person.key}. "
                "Export it again, or format that column as text."
            )
        first = people.setdefault(person.key.casefold(), person)
        if (first.ids, first.name, first.team) != (person.ids, person.name, person.team):
            raise UsageError(f"{source}: rows {first.row} and {number} are both {person.key!r}.")
    if not people:
        raise UsageError(f"{source} lists no students.")
    return Roster(source, platform, header, list(people.values()), points)


def moodle_maximum_column(rows: list[list[str]]) -> int | None:
    """Find Moodle's column of maximum grades: in any language, every row has the same number."""
    alike = [
        place
        for place, cell in enumerate(rows[0] if rows else [])
        if re.fullmatch(r"\d+[.,]\d\d", cell) and all(row[place] == cell for row in rows)
    ]
    return alike[-1] if alike else None


def _platform(header: list[str], rows: list[list[str]]) -> str:
    headings = set(map(squashed, header))
    has_ids = any(re.search(r"\(\d+\)$", cell) for cell in header)
    if {"id", "section"} <= headings and (has_ids or "sisloginid" in headings):
        return "Canvas"
    if headings & {"username", "orgdefinedid"} and any(
        "pointsgrade" in heading or heading == "endoflineindicator" for heading in headings
    ):
        return "Brightspace"
    if len(header) > 2 and any(BLACKBOARD_COLUMN.fullmatch(c[:LONGEST_NAME]) for c in header):
        return "Blackboard"
    if {"identifier", "grade", "lastmodifiedgrade"} <= headings:
        return "Moodle"
    participants = all(_PARTICIPANT.fullmatch(row[0]) for row in rows)
    dated = sum(cell.endswith(")") for cell in header) >= 2  # the two "Last modified (...)"
    return "Moodle" if participants and dated and moodle_maximum_column(rows) else ""


def _columns(platform: str, header: list[str]) -> dict[str, list[int]]:
    found = [squashed(cell) for cell in header]
    wanted = {role: headings.split() for role, headings in _HEADINGS.items()}
    wanted["id"] = _KEYS.get(platform, []) + wanted["id"]
    columns = {
        role: [found.index(heading) for heading in headings if heading in found]
        for role, headings in wanted.items()
    }
    # In another language, the columns are still in the same places.
    if platform == "Moodle" and "identifier" not in found:
        columns |= {"id": [0], "name": [1]}
    if platform == "Blackboard" and "username" not in found:
        columns |= {"last": [0], "first": [1], "id": [2]}
    return columns


def _person(
    row: int, cells: list[str], columns: dict[str, list[int]], platform: str, lettered: bool
) -> Person:
    def cell(role: str) -> str:
        return next((cells[place] for place in columns[role] if cells[place]), "")

    ids = [re.sub(r"^#|^(\d+)\.0$", r"\1", cells[place]) for place in columns["id"]]
    if platform == "Moodle" and (participant := _PARTICIPANT.fullmatch(ids[0])):
        ids[0] = participant[1]
    if not columns["id"]:  # a lone column "Student" may hold either
        ids = [cell("name")]
    ids = list(dict.fromkeys(filter(None, ids)))
    name = f"{cell('first')} {cell('last')}".strip() if cell("first") else ""
    name = name if cell("last") and name else cell("name") or name or cell("last")
    team, group = (_team_name(cell(role), lettered) for role in ("team", "group"))
    key = ids[0] if ids else name
    return Person(row, cells, key, tuple(ids), name, cell("link"), team, group, cell("time"))


def _has_lettered_teams(columns: dict[str, list[int]], rows: Iterable[list[str]]) -> bool:
    places = columns["team"] + columns["group"]
    return any(squashed(cells[place]) in ("w", "y") for cells in rows for place in places)


def _team_name(cell: str, lettered: bool) -> str:
    """Return a cell's team, or "" for none. X means none, unless there is also a team W or Y."""
    name = squashed(cell)
    return "" if _NO_TEAM.fullmatch(name) or (name == "x" and not lettered) else cell
