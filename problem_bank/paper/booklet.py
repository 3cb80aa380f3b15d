"""What is printed, and the labels by which a paper, its key and its answer sheet agree."""

from dataclasses import dataclass
from typing import Literal

from problem_bank.parts import AnyField, Part, Table, fields_of
from problem_bank.problem import Problem

Section = Literal["questions", "key", "solutions"]
SECTIONS: tuple[Section, ...] = ("questions", "key", "solutions")
ROOM = 2.0  # centimetres


@dataclass(frozen=True)
class Question:
    problem: Problem
    points: float
    room: float = ROOM  # left for working, below the last part

    @property
    def scale(self) -> float:
        """Return what one of the problem's own points is worth in this booklet."""
        return self.points / (self.problem.points or 1)


@dataclass(frozen=True)
class Booklet:
    """One paper. With a `code` it is an exam, and opens with a place for the student's name."""

    title: str
    questions: tuple[Question, ...]
    subtitle: str = ""
    instructions: str = ""
    code: str = ""
    version: str = ""
    student: str = ""
    name: str = ""
    size: Literal["a4", "letter"] = "a4"
    form: bool = False  # whether the answers go on a form of bubbles
    id_digits: int = 0  # the columns of the grid in which a student fills in their ID
    sources: bool = False  # whether the key gives the seed of each problem
    first_number: int = 1  # of a question


def letters(index: int) -> str:
    """Return "a" for 0, "z" for 25, "aa" for 26, and so on."""
    before, last = divmod(index, 26)
    return (letters(before - 1) if before else "") + chr(ord("a") + last)


def labelled_parts(number: int, problem: Problem) -> list[tuple[str, Part]]:
    """Label each part. The parts of question 3 are 3a, 3b and so on."""
    return [(f"{number}{letters(index)}", part) for index, part in enumerate(problem.parts)]


def labelled_fields(number: int, problem: Problem) -> dict[str, AnyField]:
    """Label each field as its part is, such as 3a. In a table, add the box's number: 3a.2."""
    return {
        f"{label}.{place}" if isinstance(part, Table) else label: cell
        for label, part in labelled_parts(number, problem)
        for place, cell in enumerate(fields_of(part), 1)
    }


def part_of(label: str) -> str:
    """Return the label of a box's part: 3a for the box 3a or 3a.2."""
    return label.partition(".")[0]
