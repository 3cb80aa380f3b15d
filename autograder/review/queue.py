"""What waits for a person, and whose job it is."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from autograder.gradebook.desk_log import ASSIGN, KEEP, is_undo
from autograder.gradebook.grades import Hold
from autograder.gradebook.holds import doubt_id

from .desk import Desk

_UNGRADED = {
    "refused": ("Could not be read", "Fix the files and grade again, or set the total here."),
    "error": ("The grader failed", "Grade again once the cause is fixed, or set the total here."),
}


class Task(NamedTuple):
    student: str
    hold: Hold
    id: str
    kept: bool  # a marker has chosen to leave the mark out of the uploads


def tasks_of(desk: Desk, student: str) -> list[Task]:
    grade = desk.grade(student)
    holds = list(grade.holds)
    if grade.status in _UNGRADED:
        title, remedy = _UNGRADED[grade.status]
        holds.append(Hold(title, grade.result.reason[-600:], remedy, releasable=False))
    tasks = []
    for hold in holds:
        name = doubt_id(hold, desk.run.works[student].published.submission)
        row = desk.log.latest((KEEP, student, name))
        tasks.append(Task(student, hold, name, bool(row and not is_undo(row))))
    return tasks


def waiting_tasks(desk: Desk, student: str, title: str = "") -> list[Task]:
    """Return a student's open tasks: all of them, or those with one title."""
    tasks = tasks_of(desk, student)
    return [task for task in tasks if not task.kept and title in ("", task.hold.title)]


def markers_of(desk: Desk) -> dict[str, str]:
    """Map each student who has been shared out to their marker."""
    return {row["student"]: row["item"] for row in desk.log.current(ASSIGN)}


def share_of(desk: Desk, *, everyone: bool = False) -> list[str]:
    """List this marker's students and the unassigned ones, or everyone if the marker has none."""
    markers, me = markers_of(desk), desk.sheets.marker
    if everyone or me not in markers.values():
        return desk.names.order
    return [student for student in desk.names.order if markers.get(student, me) == me]


def queue(desk: Desk, students: Sequence[str]) -> dict[str, list[Task]]:
    """Group the open tasks by title. Small groups come first, so that they are not overlooked."""
    found = defaultdict(list)
    for student in students:
        for task in waiting_tasks(desk, student):
            found[task.hold.title].append(task)
    return dict(sorted(found.items(), key=lambda pair: (len(pair[1]), pair[0])))


@dataclass
class Progress:
    students: int = 0
    waiting: int = 0

    @property
    def done(self) -> int:
        return self.students - self.waiting


def progress(desk: Desk) -> dict[str, Progress]:
    """Count the work that was handed in, by marker. Work that is nobody's is under ""."""
    markers = markers_of(desk)
    found: dict[str, Progress] = defaultdict(Progress)
    for student, work in desk.run.works.items():
        if work.outline.status != "missing":
            found[markers.get(student, "")].students += 1
            found[markers.get(student, "")].waiting += bool(waiting_tasks(desk, student))
    return dict(sorted(found.items()))


def share_evenly(desk: Desk, markers: Sequence[str]) -> dict[str, str]:
    """Deal out the work that waits, and then the rest. Finished work stays with its marker."""
    before = markers_of(desk)
    teams = list(dict.fromkeys(tuple(desk.run.team(each)) for each in desk.names.by_key.values()))
    waiting = {team for team in teams if any(waiting_tasks(desk, each) for each in team)}
    dealt = [team for team in teams if team in waiting or team[0] not in before]
    dealt.sort(key=lambda team: team not in waiting)
    return {each: markers[turn % len(markers)] for turn, team in enumerate(dealt) for each in team}


def sections(desk: Desk) -> Counter[str]:
    return Counter(student.section for student in desk.run.snapshot.students)


def share_by_section(
    desk: Desk, markers: Sequence[str], chosen: Mapping[str, str]
) -> dict[str, str]:
    """Give each section that has no `chosen` marker, the largest first, to the least busy one."""
    sizes, owners = sections(desk), dict(chosen)
    for section, _ in sizes.most_common():
        if section not in owners:
            loads = {m: sum(sizes[s] for s in owners if owners[s] == m) for m in markers}
            owners[section] = min(markers, key=loads.__getitem__)
    works = desk.run.works
    return {each: owners[works[desk.run.team(each)[0]].student.section] for each in works}
