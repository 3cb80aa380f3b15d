"""Applies `course.toml` to an assignment: which questions are set, and for how many points."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from autograder.assignment.model import Assignment, Rubric, Written
from autograder.assignment.reading import read_imports, read_written
from autograder.assignment.settings import Table, read_table
from autograder.portable.paper import Line

from .folder import Course


def as_the_course_sets(
    assignment: Assignment, course: Course, known: Collection[str]
) -> Assignment:
    """`known` names every assignment, so that a misspelt heading is never passed over."""
    top = read_table(course.settings)
    top.allow("format", "assignments")
    for name in top.table("assignments"):
        top.table("assignments").require_known(name, name, known, "an assignment")
    choices = top.table("assignments").table(assignment.name)
    choices.allow("title", "only", "drop", "switch_off", "total", "imports", "questions", "written")

    rubrics = _rubrics(assignment, choices)
    written = _written(assignment, choices)
    names = [*(rubric.name for rubric in rubrics), *(question.name for question in written)]
    kept = _kept(names, choices)
    chosen = replace(
        assignment,
        title=choices.get("title", str, assignment.title),
        allowed_imports=(*assignment.allowed_imports, *read_imports(choices, assignment.reference)),
        rubrics=tuple(rubric for rubric in rubrics if rubric.name in kept),
        written=tuple(question for question in written if question.name in kept),
        dropped_files=tuple(
            file for file, asked in assignment.student_files.items() if kept.isdisjoint(asked)
        ),
        own_kinds=(*assignment.own_kinds, *filter(lambda path: path.is_dir(), [course.kinds])),
    )
    if not chosen.rubrics:
        raise choices.error("only" if "only" in choices else "drop", "leaves no code to write")
    return _out_of(chosen, choices) if "total" in choices else chosen


def _kept(names: list[str], choices: Table) -> set[str]:
    if "only" in choices and "drop" in choices:
        raise choices.error("drop", "cannot be used together with `only`")
    if "only" in choices:
        return {*choices.among("only", names, "a question"), *choices.table("written")}
    return set(names) - set(choices.among("drop", names, "a question"))


def _rubrics(assignment: Assignment, choices: Table) -> list[Rubric]:
    questions, names = choices.table("questions"), [rubric.name for rubric in assignment.rubrics]
    for name in questions:
        questions.require_known(name, name, names, "a programming question")
    lines = [line for rubric in assignment.rubrics for line in rubric.lines]
    off = _switched_off(lines, choices)
    return [_rubric(rubric, questions.table(rubric.name), off) for rubric in assignment.rubrics]


def _switched_off(lines: Sequence[Line], choices: Table) -> set[str]:
    off = choices.among("switch_off", dict.fromkeys(line.name for line in lines), "a rubric line")
    for line in lines:
        if line.basic and line.name in off:
            raise choices.error("switch_off", f"names {line.name!r}, which every other line needs")
    return set(off)


def _rubric(rubric: Rubric, choices: Table, off_everywhere: set[str]) -> Rubric:
    choices.allow("title", "points", "seconds", "switch_off")
    off = off_everywhere | _switched_off(rubric.lines, choices)
    lines = [line for line in rubric.lines if line.name not in off]
    if isinstance(choices.values.get("points"), dict):
        points = choices.table("points")
        for name in points:
            points.require_known(name, name, [line.name for line in lines], "a line that is set")
        lines = [replace(line, points=points.amount(line.name, line.points)) for line in lines]
    elif "points" in choices:
        shares = _shared_out([line.points for line in lines], choices, "points")
        lines = [replace(line, points=share) for line, share in zip(lines, shares, strict=True)]
    return replace(
        rubric,
        title=choices.get("title", str, rubric.title),
        seconds=choices.positive("seconds", rubric.seconds),
        lines=tuple(lines),
        switched_off=tuple(line.name for line in rubric.lines if line.name in off),
    )


def _written(assignment: Assignment, choices: Table) -> list[Written]:
    """The assignment's own, which an entry that gives only `points` reweighs, and the course's."""
    written = {question.name: question for question in assignment.written}
    entries, taken = choices.table("written"), [rubric.name for rubric in assignment.rubrics]
    for name in entries:
        if name in written and list(entries.table(name)) == ["points"]:
            written[name] = replace(written[name], points=entries.table(name).amount("points", 0))
        else:
            written[name] = read_written(entries, name, taken)
    return list(written.values())


def _out_of(assignment: Assignment, choices: Table) -> Assignment:
    weights = [line.points for rubric in assignment.rubrics for line in rubric.lines]
    weights += [question.points for question in assignment.written]
    shares = iter(_shared_out(weights, choices, "total"))
    rubrics = tuple(
        replace(rubric, lines=tuple(replace(line, points=next(shares)) for line in rubric.lines))
        for rubric in assignment.rubrics
    )
    written = tuple(replace(question, points=next(shares)) for question in assignment.written)
    return replace(assignment, rubrics=rubrics, written=written)


def _shared_out(weights: list[float], choices: Table, key: str) -> list[float]:
    """Shares in whole hundredths, as they are shown, that add up to the amount exactly."""
    hundredths = round(choices.amount(key, 0) * 100)
    if not sum(weights):
        raise choices.error(key, "cannot be shared among lines that are all worth nothing")
    exact = [hundredths * weight / sum(weights) for weight in weights]
    shares = [int(share) for share in exact]
    most_owed = sorted(range(len(shares)), key=lambda at: shares[at] - exact[at])
    for at in most_owed[: hundredths - sum(shares)]:
        shares[at] += 1
    return [share / 100 for share in shares]
