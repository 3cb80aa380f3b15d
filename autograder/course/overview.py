"""What a course sets, under the names that `course.toml` uses."""

from collections.abc import Iterator

from autograder.portable.text import Styled, points

from .assignment import Assignment
from .folder import Course
from .lookup import assignment_folders, find_assignment


def course_lines(course: Course | None) -> Iterator[Styled]:
    yield "dim", f"Course: {course.folder}" if course else "No course here; `arad init` makes one."
    for assignment in map(find_assignment, assignment_folders(course)):
        count = len(assignment.questions)
        size = f"{count:>3} question(s) {points(assignment.points):>6} points"
        yield "", f"{assignment.name:16}{size}  {assignment.title}"


def assignment_lines(assignment: Assignment) -> Iterator[Styled]:
    for rubric in assignment.rubrics:
        yield "good", f"{points(rubric.points):>6}  {rubric.name}"
        for line in rubric.lines:
            basic = " (basic)" if line.basic else ""
            yield "", f"{points(line.points):>10}  {line.name:16} {line.text}{basic}"
        yield from (("dim", f"{'off':>10}  {name}") for name in rubric.switched_off)
    for question in assignment.written:
        yield "good", f"{points(question.points):>6}  {question.name} (written: {question.kind})"
    yield "", f"{points(assignment.points):>6}  in all"
