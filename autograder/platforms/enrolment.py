"""Pairs submissions with the roster, so that no one vanishes and no mark goes to a namesake."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from autograder.errors import UsageError
from autograder.submissions.entries import Entry, kept_apart
from autograder.submissions.files import Refused
from autograder.submissions.names import safe_id, words
from autograder.term.times import read_time

from .roster import Person, Roster, squashed

_SETTLE = "Put its ID in a column Arad ID, on the right row."
_COURSE_CLOCK = timezone(timedelta(0), "course")  # stands in until the policy gives the zone

Enrolled = list[tuple[Entry, Person | None]]


def enrol(platform: str, entries: list[Entry], roster: Roster) -> Enrolled:
    """An entry for each person on the roster, and for each submission that is none of theirs."""
    own: dict[Person, list[Entry]] = defaultdict(list)
    shared: dict[Person, list[Entry]] = defaultdict(list)
    doubted: set[Person] = set()
    unmatched = []
    for entry in entries:
        people = _candidates(platform, entry, roster)
        person = people[0] if len(people) == 1 else None
        if person and not entry.submitted_at:
            entry = replace(entry, submitted_at=_time(person, roster))
        team, members = _team(platform, entry, person, roster)
        for member in members:
            shared[member].append(replace(entry, team=team))
        if person and (not members or person in members):
            own[person].append(entry)
        elif not members:
            doubted.update(people)
            unmatched.append(entry.noting(_why_unmatched(people)))
    enrolled: Enrolled = []
    for person in roster.people:
        if len(own[person]) > 1 and not shared[person]:
            doubted.add(person)
            note = f"Several submissions match row {person.row}, so none is uploaded. {_SETTLE}"
            unmatched += [entry.noting(note) for entry in own.pop(person)]
        entry = _entry_of(person, own[person], shared[person], person in doubted, roster)
        enrolled.append((entry, person))
    enrolled += [(entry, None) for entry in unmatched]
    return _kept_apart(enrolled)


def _kept_apart(enrolled: Enrolled) -> Enrolled:
    """Where a submission has the ID of someone who is missing, it is the one that keeps it."""
    enrolled = sorted(enrolled, key=lambda pair: pair[0].missing)
    present = kept_apart([entry for entry, _ in enrolled if not entry.missing])
    absent = kept_apart([entry for entry, _ in enrolled if entry.missing], present)
    return list(zip(present + absent, (person for _, person in enrolled), strict=True))


def _why_unmatched(people: list[Person]) -> str:
    if not people:
        return "It is not on the roster, so its mark is not uploaded."
    rows = " or ".join(str(person.row) for person in people[:5])
    return f"It could be row {rows} of the roster, so its mark is not uploaded. {_SETTLE}"


def _candidates(platform: str, entry: Entry, roster: Roster) -> list[Person]:
    if linked := roster.with_link(entry.student):
        return linked
    name = entry.name or entry.student
    if platform in ("", "Blackboard"):
        people = roster.with_id(entry.student)
        if not people and not platform:
            people = roster.with_name(name)
    elif platform == roster.platform and platform != "Brightspace":
        people = [p for p in roster.with_key(entry.student) if _may_be(p, entry, platform)]
    elif platform == "Brightspace" and (user := roster.with_id(name.partition(" ")[0])):
        # Some sites put the username first. So do parents, when it is a first name.
        rest = roster.with_name(name.partition(" ")[2])
        people = [p for p in user if p in rest or " - " in name] or roster.with_name(name)
    else:
        # The download's number is the platform's own, and may be someone else's student number.
        named = roster.with_name(name)
        numbered = roster.with_id(entry.student)
        people = [p for p in numbered if p in named or _nameless(p, platform)] or named
    return [person for person in people if not person.link]


def _may_be(person: Person, entry: Entry, platform: str) -> bool:
    """Moodle numbers teams apart from participants, so a number alone can be a coincidence."""
    if platform != "Moodle" or not person.name or not words(entry.name):
        return True
    return bool(set(words(entry.name)) & {*words(person.name), *words(person.cells[0])})


def _nameless(person: Person, platform: str) -> bool:
    return not person.name and platform != "Brightspace"


def _team(
    platform: str, entry: Entry, person: Person | None, roster: Roster
) -> tuple[str, list[Person]]:
    """The team whose work this is, and its members."""
    named = roster.in_team(entry.name or entry.student) or roster.in_team(f"team{entry.name}")
    named = named or roster.in_team(f"team{entry.student}" if not platform else "")
    if named and not (person and _is_theirs(platform, entry, person, roster)):
        return named[0].team or named[0].group, named
    if person and person.team:
        key = squashed(person.team)
        members = roster.in_team(f"team{key}" if key.isdecimal() else key)
        return person.team, [p for p in members if squashed(p.team) == key] or [person]
    return "", []


def _is_theirs(platform: str, entry: Entry, person: Person, roster: Roster) -> bool:
    """Canvas puts a member's ID on a group's work, and Moodle a number that may be a stranger's."""
    return platform not in ("Canvas", "Moodle") or person in roster.with_name(entry.name)


def _entry_of(
    person: Person, own: list[Entry], shared: list[Entry], doubted: bool, roster: Roster
) -> Entry:
    student = own[0].student if own and not shared else safe_id(person.key)
    rivals = shared + [entry for entry in own if all(e.student != entry.student for e in shared)]
    if not rivals:
        cause = "A submission could not be told from another student's." if doubted else ""
        return Entry(student, problem=cause, name=person.name)
    entry = _latest(rivals)
    time = entry.submitted_at or _time(person, roster)
    name = person.name or ("" if shared else entry.name)
    return replace(entry, student=student, name=name, submitted_at=time)


def _latest(rivals: list[Entry]) -> Entry:
    """The one that counts, of those that a team's members handed in."""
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
    except Refused as refusal:
        return str(refusal)


def _time(person: Person, roster: Roster) -> datetime | None:
    if not any(map(str.isdigit, person.time)):
        return None
    try:
        moment = read_time(person.time, _COURSE_CLOCK)
    except ValueError as error:
        raise UsageError(f"{roster.source}, row {person.row}: {error}.") from error
    return moment.replace(tzinfo=None) if moment.tzinfo is _COURSE_CLOCK else moment
