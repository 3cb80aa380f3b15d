"""The handout as students read it. Its rubric is written from the one that is graded."""

from collections.abc import Iterator
from itertools import accumulate
from statistics import mode
from string import Template

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Rubric
from autograder.portable.limits import MEMORY_BYTES, RECURSION_LIMIT, WAITING_SECONDS
from autograder.portable.plain import MAX_DEPTH, MAX_ITEMS
from autograder.portable.text import points

from .fixed_files import fixed_file

NOT_SET = "*Not set this time.*"


def handout(assignment: Assignment, *, notebook: bool = False) -> str:
    """Render `handout.md`, a Jinja template. docs/authoring.md lists what it may use."""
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
    return (
        _without_unset_sections(text)
        + _written_section(text, assignment)
        + _slips(assignment)
        + _limits(assignment)
    )


def _slips(assignment: Assignment) -> str:
    share = (
        "If one small edit would make your answer pass every case, the question earns at least "
        f"{assignment.slip_percent:g}% of\nits points, even if a basic line fails. "
    )
    return (
        f"\n## Small faults\n\n{share if assignment.slip_percent else ''}"
        "If a question fails only because of a small fault that\nanother question has lost points "
        "for, it loses none.\n"
    )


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
    return "\n".join([f"| Points | `{rubric.name}` |", "|---|---|", *rows])


def markdown_blocks(text: str, *tags: str) -> Iterator[tuple[str, slice, str]]:
    """Yields each block with one of these HTML tags: its tag, its place, and any code in it."""
    from markdown_it import MarkdownIt  # grading imports this module, and reads no Markdown

    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for token in MarkdownIt("js-default").disable("inline").parse(text):
        if token.map and token.tag in tags:
            yield token.tag, slice(*(starts[line] for line in token.map)), token.content


def _without_unset_sections(text: str) -> str:
    """Remove each section, with its subsections, whose questions the course has all dropped."""
    found = markdown_blocks(text, "h1", "h2", "h3", "h4", "h5", "h6")
    headings = [(int(tag[1]), place.start) for tag, place, _ in found]
    for level, start in headings:
        end = next((at for other, at in headings if at > start and other <= level), len(text))
        if level > 1 and NOT_SET in text[start:end] and "| Points | `" not in text[start:end]:
            return _without_unset_sections(text[:start] + text[end:])
    return text


def _written_section(handout: str, assignment: Assignment) -> str:
    if not assignment.written or "answers.txt" in handout:
        return ""
    rows = "".join(f"| {points(each.points)} | `{each.name}` |\n" for each in assignment.written)
    return (
        "\n## Written questions\n\n"
        "Open `written.html`, answer in `answers.txt`, and hand that file in with your code.\n\n"
        f"| Points | Question |\n|---|---|\n{rows}"
    )
