"""Fits a rendered handout to the questions that the course sets."""

from autograder.assignment.model import Assignment
from autograder.markdown import blocks
from autograder.portable.text import points

NOT_SET = "*Not set this time.*"
_RUBRIC = "| Points | `"


def fitted(handout: str, assignment: Assignment) -> str:
    return _without_unset_sections(handout) + _written_section(handout, assignment)


def _without_unset_sections(text: str) -> str:
    """A section goes, with its subsections, if it had rubrics and none of them is set."""
    found = blocks(text, "h1", "h2", "h3", "h4", "h5", "h6")
    headings = [(int(tag[1]), place.start) for tag, place, _ in found]
    for level, start in headings:
        end = next((at for other, at in headings if at > start and other <= level), len(text))
        if level > 1 and NOT_SET in text[start:end] and _RUBRIC not in text[start:end]:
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
