"""Pairs submissions with the roster, so that no one vanishes and no mark goes to a namesake."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta, timezone
from difflib import get_close_matches

from autograder.common.errors import UsageError
from autograder.common.times import read_time

from ..entries import Entry, kept_apart
from ..files import Refused
from ..names import safe_id, words
from .roster import Person, Roster
from .teams import Team, Teams

_SETTLE = "Put its ID in a column Arad ID, on the right row."
_MOST_SUGGESTED = 50  # each suggestion searches the whole roster
_COURSE_CLOCK = timezone(timedelta(0), "course")  # stands in until the policy gives the zone

Enrolled = list[tuple[Entry, Person | None]]


@dataclass
class _Claims:
    """The submissions that count for one person."""

    own: list[Entry] = field(default_factory=list)
    shared: list[Entry] = field(default_factory=list)  # their team's, whoever handed them in
    doubted: bool = False  # another submission may also be theirs


def enrol(
    platform: str, entries: list[Entry], roster: Roster, day_first: bool | None = None
) -> Enrolled:
    """Make an entry for each person on the roster, and for each submission that matches nobody."""
    teams = Teams(roster.people)
    if not platform:
        _require_students_or_teams(entries, roster, teams)
    same_numbers = _has_same_numbers(entries, roster)
    prefixes = [] if platform else _repository_prefixes(entries, roster)
    claims: dict[Person, _Claims] = defaultdict(_Claims)
    unmatched = []
    for entry in entries:
        people = _candidates(platform, entry, roster, same_numbers)
        people = people or _by_repository(entry, prefixes, roster)
        person = people[0] if len(people) == 1 else None
        if person:
            entry = _timed(entry, person, roster, day_first)
        team = _team(platform, entry, person, roster, teams)
        if team:
            if platform == "Moodle" and not (
                person and _is_theirs(platform, entry, person, roster)
            ):
                entry = replace(entry, group_number=entry.student)
            for member in team.members:
                claims[member].shared.append(replace(entry, team=team.name))
        elif person:
            claims[person].own.append(entry)
        else:
            unmatched.append(entry.noting(_why_unmatched(people)))
            for student_code in people:
                claims[student_code].doubted = True
    enrolled: Enrolled = []
    for person in roster.people:
        theirs = claims[person]
        if len(theirs.own) > 1 and not theirs.shared:
            note = f"Several submissions match row {person.row}, so none is uploaded. {_SETTLE}"
            unmatched += [entry.noting(note) for entry in theirs.own]
            theirs = _Claims(doubted=True)
        entry = _entry_of(person, theirs)
        timed = entry if entry.missing else _timed(entry, person, roster, day_first)
        enrolled.append((timed, person))
    absent = [student for entry, p in enrolled if p and entry.missing for student in p.ids]
    unmatched[:_MOST_SUGGESTED] = [_suggested(e, absent) for e in unmatched[:_MOST_SUGGESTED]]
    return _kept_apart(enrolled + [(replace(e, unclaimed=True), None) for e in unmatched])


def _suggested(entry: Entry, absent: list[str]) -> Entry:
    """Note a like ID of someone who has handed in nothing. Only a person can confirm it."""
    near = get_close_matches(entry.student, absent, 1, 0.75)
    if not near or near[0] == entry.student:
        return entry
    return entry.noting(f"It may be the work of {near[0]!r}, who has no submission.")


def _repository_prefixes(entries: list[Entry], roster: Roster) -> list[str]:
    """GitHub Classroom names repositories ASSIGNMENT-USERNAME. Find what most names start with."""
    if not any("github" in heading.casefold() for heading in roster.header):
        return []
    names = [entry.student for entry in entries]
    starts = Counter(name[: n + 1] for name in names for n, sign in enumerate(name) if sign == "-")
    return [start for start, count in starts.items() if count > len(names) / 2]


def _by_repository(entry: Entry, prefixes: list[str], roster: Roster) -> list[Person]:
    name = entry.student
    users = [name.removeprefix(prefix) for prefix in prefixes if name.startswith(prefix)]
    people = (person for user in users for person in roster.with_any_id(user))
    return [person for person in dict.fromkeys(people) if not person.link]


def _kept_apart(enrolled: Enrolled) -> Enrolled:
    """Make all IDs distinct. A submission keeps an ID that it shares with a missing student."""
    enrolled = sorted(enrolled, key=lambda pair: pair[0].missing)
    present = kept_apart([entry for entry, _ in enrolled if not entry.missing])
    absent = kept_apart([entry for entry, _ in enrolled if entry.missing], present)
    return list(zip(present + absent, (person for _, person in enrolled), strict=True))


def _why_unmatched(people: list[Person]) -> str:
    if not people:
        return "It is not on the roster, so its mark is not uploaded."
    rows = " or ".join(str(person.row) for person in people[:5])
    return f"It could be row {rows} of the roster, so its mark is not uploaded. {_SETTLE}"


def _require_students_or_teams(entries: list[Entry], roster: Roster, teams: Teams) -> None:
    """Refuse a download in which `1.zip` could belong to either student 1 or team 1."""
    named = [(entry.student, team) for entry in entries if (team := teams.named(entry.student))]
    if len(named) < sum(not entry.problem for entry in entries):
        return
    for student, team in named:
        outsiders = [p for p in roster.with_any_id(student) if p.team and p not in team.members]
        if outsiders and not roster.with_link(student):
            raise UsageError(
                f"{student!r} could be the work of team {team.name}, or of the student on row "
                f"{outsiders[0].row} of {roster.source}. If it is the team's, name it "
                f"'Team {student}'. If not, put {student} in a column Arad ID on that row."
            )


def _has_same_numbers(entries: list[Entry], roster: Roster) -> bool:
    """Return whether the roster uses the download's numbers, judging by the unique names."""
    agreements = [
        named[0] in roster.with_any_id(entry.student)
        for entry in entries
        if len(named := roster.with_name(entry.name)) == 1
    ]
    return bool(agreements) and all(agreements)


def _candidates(platform: str, entry: Entry, roster: Roster, same_numbers: bool) -> list[Person]:
    if linked := roster.with_link(entry.student):
        return linked
    name = entry.name or entry.student
    if not platform:
        people = roster.with_any_id(entry.student) or roster.with_name(name)
    elif platform == "Gradescope":
        people = _by_every_id(entry, roster)
    elif platform == "Blackboard":
        lookup = roster.with_id if roster.platform == platform else roster.with_any_id
        people = lookup(entry.student)
    elif platform == roster.platform and platform != "Brightspace":
        people = [p for p in roster.with_key(entry.student) if _may_be(p, entry, platform)]
    elif platform == "Brightspace" and (users := _by_username(name, roster)):
        people = users
    else:
        # The download's number is the platform's own, and may be someone else's student number.
        named = roster.with_name(name)
        numbered = roster.with_any_id(entry.student)
        people = [p for p in numbered if (same_numbers and p in named) or _nameless(p, platform)]
        people = people or named
    return [person for person in people if not person.link]


def _by_every_id(entry: Entry, roster: Roster) -> list[Person]:
    """Return the rows that the IDs and the name agree on, or else every row that one fits."""
    fitting = list(
        filter(None, [*map(roster.with_any_id, entry.ids), roster.with_name(entry.name)])
    )
    anyone = list(dict.fromkeys(person for people in fitting for person in people))
    return [person for person in anyone if all(person in people for people in fitting)] or anyone


def _by_username(name: str, roster: Roster) -> list[Person]:
    """Find the people that a name such as `jdoe Jane Doe` means, as some Brightspace sites write.

    The rest of the name must agree, because a first name can also be somebody's username.
    """
    username, _, rest = name.partition(" ")
    if rest.startswith("- ") and not roster.with_name(name):
        return roster.with_id(username)
    return [person for person in roster.with_id(username) if person in roster.with_name(rest)]


def _may_be(person: Person, entry: Entry, platform: str) -> bool:
    """Return whether the names allow that `entry` is the work of `person`.

    Moodle numbers teams and students separately, so equal numbers can be a coincidence.
    """
    if platform != "Moodle" or not person.name or not words(entry.name):
        return True
    return bool(set(words(entry.name)) & {*words(person.name), *words(person.cells[0])})


def _nameless(person: Person, platform: str) -> bool:
    return not person.name and platform != "Brightspace"


def _team(
    platform: str, entry: Entry, person: Person | None, roster: Roster, teams: Teams
) -> Team | None:
    """Return the team that the work is named for, or else that of whoever handed it in."""
    named = teams.named(entry.name or entry.student, person if platform == "Canvas" else None)
    if named and not (person and _is_theirs(platform, entry, person, roster)):
        return named
    return teams.of(person) if person else None


def _is_theirs(platform: str, entry: Entry, person: Person, roster: Roster) -> bool:
    """Return whether the work is in this person's own name, and not in a group's.

    The ID is not enough. Canvas gives a group's work the ID of one member, and a Moodle group's
    number may equal that of any student.
    """
    return platform not in ("Canvas", "Moodle") or person in roster.with_name(entry.name)


def _entry_of(person: Person, claims: _Claims) -> Entry:
    own, shared = claims.own, claims.shared
    student = own[0].student if own and not shared else safe_id(person.key)
    if not own and not shared:
        cause = "A submission could not be told from another student's." if claims.doubted else ""
        return Entry(student, problem=cause, name=person.name)
    entry = _latest(shared + own)
    return replace(entry, student=student, name=person.name or ("" if shared else entry.name))


def _latest(rivals: list[Entry]) -> Entry:
    """Choose the submission that counts, among those that a team's members handed in."""
    if len(rivals) == 1:
        return rivals[0]
    rivals = [entry for entry in rivals if not entry.problem] or rivals
    listed = ", ".join(entry.student for entry in rivals)
    times = [entry.submitted_at.timestamp() for entry in rivals if entry.submitted_at]
    if len(times) == len(rivals):
        rivals = [entry for entry, time in zip(rivals, times, strict=True) if time == max(times)]
    first = _contents(rivals[0])
    if all(_contents(entry) == first for entry in rivals[1:]):
        return rivals[0].noting(
            f"Of the team's submissions ({listed}), {rivals[0].student} counts."
        )
    entry = replace(rivals[0], problem="The team handed in different work more than once.")
    return entry.noting(f"Keep only one of {listed}.")


def _contents(entry: Entry) -> object:
    try:
        return sorted(entry.read().values())
    except (Refused, OSError) as refusal:
        return str(refusal)


def _timed(entry: Entry, person: Person, roster: Roster, day_first: bool | None) -> Entry:
    """Give the entry its submission time from the roster, if the download has none."""
    if entry.submitted_at or not any(map(str.isdigit, person.time)):
        return entry
    try:
        moment = read_time(person.time, _COURSE_CLOCK, day_first)
    except ValueError as error:
        raise UsageError(f"{roster.source}, row {person.row}: {error}.") from error
    naive = moment.tzinfo is _COURSE_CLOCK
    return replace(entry, submitted_at=moment.replace(tzinfo=None) if naive else moment)
