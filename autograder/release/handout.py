"""The handout as students read it. Its rubric is written from the one that is graded."""

import re
from statistics import mode
from string import Template

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Rubric
from autograder.course.inheritance import renamed
from autograder.portable.limits import MEMORY_BYTES, RECURSION_LIMIT, WAITING_SECONDS
from autograder.portable.plain import MAX_DEPTH, MAX_ITEMS
from autograder.portable.text import points

from .fixed_files import fixed_file
from .illustrations import as_markdown, illustration
from .sections import NOT_SET, RUBRIC, renumbered, without_unset_sections

_PARENT = "<!-- the parent's handout -->"


def handout(assignment: Assignment, *, notebook: bool = False) -> str:
    """Render `handout.md`, a Jinja template. docs/reference/authoring.md lists its variables."""
    text, has_gaps = _rendered(assignment, assignment, notebook)
    inherited, first = "", 1
    if assignment.parent:
        inherited, _ = _rendered(assignment, assignment.parent, notebook)
        inherited = re.sub(r"\A# .*", "", renamed(assignment, inherited))
        inherited, first = renumbered(inherited, first)
        inherited = without_unset_sections(inherited).strip()
    if has_gaps or _PARENT in text:
        text, _ = renumbered(text, first if _PARENT in text else 1)
    text = without_unset_sections(text).replace(_PARENT, inherited)
    return (
        text
        + _written_section(text, assignment)
        + _forbidden(assignment)
        + _slips(assignment)
        + _limits(assignment)
    )


def _rendered(assignment: Assignment, author: Assignment, notebook: bool) -> tuple[str, bool]:
    """Render the handout of the assignment or of its parent, and say if it lacks a question."""
    import jinja2  # grading imports this module, and reads no handout

    own = author is assignment
    rubrics = {r.name: r for r in assignment.rubrics if own or assignment.inherited(r.name)}
    unset = []

    def asked(name: str) -> bool:
        if name not in rubrics:
            unset.append(name)
        return name in rubrics

    path = author.folder / "handout.md"
    is_left_out = author.parent and not path.exists()
    source = "# {{ title }}\n\n{{ parent }}\n" if is_left_out else path.read_text("utf-8-sig")
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
    try:
        text = environment.from_string(source).render(
            rubric=lambda name: _table(rubrics[name]) if asked(name) else NOT_SET,
            show=lambda name: as_markdown(name, illustration(assignment, name)),
            asked=asked,
            graded={line.name for each in rubrics.values() for line in each.lines}.__contains__,
            files=assignment.student_files,
            title=assignment.title,
            total=points(assignment.points),
            notebook=notebook,
            **({"parent": _PARENT} if author.parent else {}),
        )
    except jinja2.TemplateError as error:
        raise UsageError(f"{path}: {error}") from error
    return text, bool(unset)


def _slips(assignment: Assignment) -> str:
    if assignment.locate == "nowhere":
        return ""
    share = (
        "If one small edit would make your answer pass every case, the question earns at least "
        f"{assignment.slip_percent:g}% of\nits points, even if a basic line fails. "
    )
    return (
        f"\n## Small faults\n\n{share if assignment.slip_percent else ''}"
        "If one small fault breaks several questions,\nyou lose points only in one of them.\n"
    )


def _forbidden(assignment: Assignment) -> str:
    rows = [
        f"| `{rubric.name}` | {', '.join(f'`{name}`' for name in rubric.forbidden)} |"
        for rubric in assignment.rubrics
        if rubric.forbidden
    ]
    return Template(fixed_file("forbidden.md.txt")).substitute(rows="\n".join(rows)) if rows else ""


def _limits(assignment: Assignment) -> str:
    usual = mode(rubric.seconds for rubric in assignment.rubrics)
    unusual = [
        f"; {r.seconds:g} s for `{r.name}`" for r in assignment.rubrics if r.seconds != usual
    ]
    return Template(fixed_file("limits.md.txt")).substitute(
        imports="".join(f", `{name}`" for name in assignment.allowed_imports),
        seconds=f"{usual:g} s{''.join(unusual)}",
        memory=MEMORY_BYTES // 2**20,
        recursion=f"{RECURSION_LIMIT:,}",
        waiting=f"{WAITING_SECONDS:g}",
        items=f"{MAX_ITEMS:,}",
        depth=MAX_DEPTH,
    )


def _table(rubric: Rubric) -> str:
    rows = [
        f"| {points(line.points)} | {line.text}{' **(basic)**' if line.basic else ''} |"
        for line in rubric.lines
    ]
    return "\n".join([f"{RUBRIC}{rubric.name}` |", "|---|---|", *rows])


def _written_section(handout: str, assignment: Assignment) -> str:
    if not assignment.written or "answers.txt" in handout:
        return ""
    rows = "".join(f"| {points(each.points)} | `{each.name}` |\n" for each in assignment.written)
    return (
        "\n## Written questions\n\n"
        "Open `written.html`, answer in `answers.txt`, and hand that file in with your code.\n\n"
        f"| Points | Question |\n|---|---|\n{rows}"
    )
