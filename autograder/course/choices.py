"""Applies `course.toml` to an assignment: which questions are set, and for how many points."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from autograder.portable.question import RubricLine

from .assignment import Assignment, Locating, Rubric, Written
from .assignment_file import Name, WrittenSettings, safe_imports, written_question
from .folder import Course
from .points import shared_out
from .settings import Amount, Key, Positive, Settings, read_settings


class QuestionChoices(Settings):
    title: str | None = None
    points: Any = None  # a total, or a table by rubric line
    seconds: Positive | None = None
    forbid: list[Name] = []
    switch_off: list[str] = []


class Choices(Settings):
    title: str | None = None
    only: list[str] | None = None
    drop: list[str] | None = None
    forbid: list[Name] = []
    switch_off: list[str] = []
    total: Amount | None = None
    imports: list[str] = []
    slip_percent: Amount | None = None
    locate: Locating = "everywhere"
    questions: dict[str, QuestionChoices] = {}
    written: dict[str, dict[str, Any]] = {}


class CourseSettings(Settings):
    assignments: dict[str, Any] = {}  # read one by one, so an error stops only its own


def as_the_course_sets(
    assignment: Assignment, course: Course, known: Collection[str]
) -> Assignment:
    """Apply the course's choices. `known` lists all assignments, to catch a misspelt heading."""
    tables = read_settings(course.settings, CourseSettings).assignments
    at = Key(course.settings, "assignments")
    at.require_known(tables, known, "an assignment")
    at /= assignment.name
    choices = at.parse(Choices, tables.get(assignment.name, {}))

    rubrics = _rubrics(at, choices, assignment)
    written = _written(at, choices, assignment)
    names = [*(rubric.name for rubric in rubrics), *(question.name for question in written)]
    kept = _kept(at, choices, names)
    imports = safe_imports(at / "imports", choices.imports, assignment.reference)
    if (choices.slip_percent or 0) >= 100:
        raise (at / "slip_percent").error("must be less than 100")
    if choices.slip_percent and choices.locate == "nowhere":
        raise (at / "slip_percent").error('needs faults to be located, but locate is "nowhere"')
    chosen = replace(
        assignment,
        title=choices.title or assignment.title,
        allowed_imports=(*assignment.allowed_imports, *imports),
        rubrics=tuple(rubric for rubric in rubrics if rubric.name in kept),
        written=tuple(question for question in written if question.name in kept),
        dropped_files=(
            *assignment.dropped_files,
            *(file for file, asked in assignment.student_files.items() if kept.isdisjoint(asked)),
        ),
        slip_percent=assignment.slip_percent
        if choices.slip_percent is None
        else choices.slip_percent,
        locate=choices.locate,
        own_kinds=(*assignment.own_kinds, *filter(lambda path: path.is_dir(), [course.kinds])),
    )
    if not chosen.rubrics:
        raise (at / ("drop" if choices.only is None else "only")).error("leaves no code to write")
    return chosen if choices.total is None else _out_of(at / "total", choices.total, chosen)


def _kept(at: Key, choices: Choices, names: list[str]) -> set[str]:
    if choices.only is None:
        (at / "drop").require_known(choices.drop or (), names, "a question")
        return set(names).difference(choices.drop or ())
    if choices.drop is not None:
        raise (at / "drop").error("cannot be used together with `only`")
    (at / "only").require_known(choices.only, names, "a question")
    return {*choices.only, *choices.written}


def _rubrics(at: Key, choices: Choices, assignment: Assignment) -> list[Rubric]:
    names = [rubric.name for rubric in assignment.rubrics]
    (at / "questions").require_known(choices.questions, names, "a programming question")
    lines = [line for rubric in assignment.rubrics for line in rubric.lines]
    off = _switched_off(at / "switch_off", choices.switch_off, lines)
    chosen = dict.fromkeys(names, QuestionChoices()) | choices.questions
    return [
        replace(
            _rubric(at / "questions" / r.name, chosen[r.name], r, off),
            forbidden=tuple(dict.fromkeys([*r.forbidden, *choices.forbid, *chosen[r.name].forbid])),
        )
        for r in assignment.rubrics
    ]


def _switched_off(at: Key, off: list[str], lines: Sequence[RubricLine]) -> set[str]:
    at.require_known(off, dict.fromkeys(line.name for line in lines), "a rubric line")
    for line in lines:
        if line.basic and line.name in off:
            raise at.error(f"names {line.name!r}, a basic line, which cannot be switched off")
    return set(off)


def _rubric(at: Key, choices: QuestionChoices, rubric: Rubric, off_everywhere: set[str]) -> Rubric:
    off = off_everywhere | _switched_off(at / "switch_off", choices.switch_off, rubric.lines)
    lines = [line for line in rubric.lines if line.name not in off]
    at /= "points"
    if isinstance(choices.points, dict):
        points = at.parse(dict[str, Amount], choices.points)
        at.require_known(points, [line.name for line in lines], "a line that is set")
        lines = [replace(line, points=points.get(line.name, line.points)) for line in lines]
    elif choices.points is not None:
        shares = _shared_out(at, at.parse(Amount, choices.points), [line.points for line in lines])
        lines = [replace(line, points=share) for line, share in zip(lines, shares, strict=True)]
    return replace(
        rubric,
        title=choices.title or rubric.title,
        seconds=choices.seconds or rubric.seconds,
        lines=tuple(lines),
        switched_off=tuple(line.name for line in rubric.lines if line.name in off),
    )


def _written(at: Key, choices: Choices, assignment: Assignment) -> list[Written]:
    """Add the course's written questions. An entry with only `points` reweighs an existing one."""
    written = {question.name: question for question in assignment.written}
    for name, entry in choices.written.items():
        if name in written and list(entry) == ["points"]:
            points = (at / "written" / name).parse(WrittenSettings, entry).points
            written[name] = replace(written[name], points=points)
        else:
            written[name] = written_question(at, name, entry, [r.name for r in assignment.rubrics])
    return list(written.values())


def _out_of(at: Key, total: float, assignment: Assignment) -> Assignment:
    """Share the total among the questions, and then each question's share among its lines."""
    shares = iter(_shared_out(at, total, [each.points for each in assignment.questions]))
    rubrics = tuple(_worth(next(shares), rubric) for rubric in assignment.rubrics)
    written = tuple(replace(question, points=next(shares)) for question in assignment.written)
    return replace(assignment, rubrics=rubrics, written=written)


def _worth(points: float, rubric: Rubric) -> Rubric:
    shares = shared_out(points, [line.points for line in rubric.lines])
    lines = (replace(line, points=share) for line, share in zip(rubric.lines, shares, strict=True))
    return replace(rubric, lines=tuple(lines))


def _shared_out(at: Key, amount: float, weights: list[float]) -> list[float]:
    if not sum(weights):
        raise at.error("cannot be shared among lines that are all worth nothing")
    return shared_out(amount, weights)
