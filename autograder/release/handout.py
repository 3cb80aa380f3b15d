"""The handout as students read it. Its rubric is written from the one that is graded."""

from autograder.assignment.model import Assignment, Rubric
from autograder.course.handout import NOT_SET, fitted
from autograder.errors import UsageError
from autograder.portable.text import points


def handout(assignment: Assignment, *, notebook: bool = False) -> str:
    """`handout.md` is a Jinja template: docs/authoring.md lists what it may use."""
    import jinja2  # grading imports this module, and reads no handout

    rubrics = {rubric.name: rubric for rubric in assignment.rubrics}
    path = assignment.folder / "handout.md"
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
    try:
        text = environment.from_string(path.read_text("utf-8-sig")).render(
            rubric=lambda name: _table(rubrics[name]) if name in rubrics else NOT_SET,
            asked=rubrics.__contains__,
            graded={line.name for each in assignment.rubrics for line in each.lines}.__contains__,
            files=assignment.student_files,
            total=points(assignment.points),
            notebook=notebook,
        )
    except jinja2.TemplateError as error:
        raise UsageError(f"{path}: {error}") from error
    return fitted(text, assignment)


def _table(rubric: Rubric) -> str:
    rows = [
        f"| {points(line.points)} | {line.text}{' **(basic)**' if line.basic else ''} |"
        for line in rubric.lines
    ]
    return "\n".join([f"| Points | `{rubric.name}` |", "|---|---|", *rows])
