"""The teams and groups on a roster, and the names that their work may come under."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..names import folded
from .roster import Person, squashed


@dataclass(eq=False)
class Team:
    name: str
    members: list[Person] = field(default_factory=list)


class Teams:
    def __init__(self, people: list[Person]) -> None:
        self._teams = _gathered((person.team, person) for person in people)
        groups = _gathered((person.group, person) for person in people)
        # A team outranks a lab group that has the same number.
        self._named = _by_name(groups.values(), "group") | _by_name(self._teams.values(), "team")

    def of(self, person: Person) -> Team | None:
        return self._teams.get(_identity(person.team))

    def named(self, name: str, member: Person | None = None) -> Team | None:
        """Find the team called `name`. If several differ only in punctuation, `member` decides."""
        teams = self._named.get(squashed(name), [])
        if len(teams) > 1 and member:
            teams = [team for team in teams if member in team.members]
        elif len(teams) > 1:
            teams = [team for team in teams if _identity(team.name) == _identity(name)]
        return teams[0] if len(teams) == 1 else None


def _identity(name: str) -> str:
    """Normalise a team name so that `Red Team` equals `red-team`, but `1-11` is not `11-1`."""
    apart = re.sub(r"(?<=\d)[\W_]+(?=\d)", "/", folded(name))
    return re.sub(r"[\s_.,:#-]", "", apart)


def _gathered(rows: Iterable[tuple[str, Person]]) -> dict[str, Team]:
    teams: dict[str, Team] = {}
    for name, person in rows:
        if name:
            teams.setdefault(_identity(name), Team(name)).members.append(person)
    return teams


def _by_name(teams: Iterable[Team], kind: str) -> dict[str, list[Team]]:
    """Index the teams by every spelling: `7` is also `Team 7`, and `Team Red` is also `Red`."""
    named = defaultdict(list)
    for team in teams:
        name = squashed(team.name)
        others = {f"team{name}", kind + name} if name.isdecimal() else {name.removeprefix("team")}
        for spelling in {name, *others} - {""}:
            named[spelling].append(team)
    return dict(named)
