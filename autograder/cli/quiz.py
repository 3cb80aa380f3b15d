"""`arad quiz`."""

from dataclasses import replace as changed
from pathlib import Path
from typing import Annotated

import typer

from autograder.common.errors import UsageError

from .console import MAX_LISTED, note, say, track
from .exam import JOBS
from .grade import load_grader
from .options import Jobs, MarksFolder, NoSandbox, SandboxChoice, sandbox_kind


def quiz(
    graded: MarksFolder,
    out: Annotated[Path, typer.Option(help="The folder to write.")],
    question: Annotated[
        str | None,
        typer.Option(help="The function to ask about. By default, the one that is worth most."),
    ] = None,
    fallback: Annotated[
        str | None,
        typer.Option(metavar="KIND", help="The bank's kind for a student whose code does not run."),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=20, max=200, help="How many lines a run should take.")
    ] = None,
    points: Annotated[float, typer.Option(min=0.01, max=1000, help="What it is worth.")] = 10,
    letter: Annotated[bool, typer.Option("--letter", help="Print on US letter paper.")] = False,
    assignment: Annotated[
        str | None, typer.Option(help="The assignment's folder, if it has moved.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the different quiz that is in the folder.")
    ] = False,
    jobs: Jobs = JOBS,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Print a one-page quiz for each student of a graded class, on their own code."""
    from autograder.course.folder import course_kinds
    from autograder.exams.own_code import papers
    from autograder.exams.papers import roster_seats
    from autograder.exams.plan import Heading
    from autograder.exams.printing import Press, open_bank, print_exam, with_seed
    from autograder.exams.stored import RECORD, read_record
    from autograder.suite.case_store import CaseStore, default_home

    if out.resolve() == graded.resolve():
        raise UsageError("Give --out a folder of its own, apart from the class's marks.")
    work, kinds = papers.read_graded(graded), tuple(course_kinds())
    kind = open_bank(kinds)[fallback] if fallback else None
    grader = load_grader(assignment or work.assignment, sandbox_kind(sandbox, no_sandbox))
    name, store = grader.suite.assignment.name, CaseStore(default_home())
    heading = Heading(f"Quiz: {work.title}", "", "", "letter" if letter else "a4")
    plan = with_seed(papers.quiz_plan(heading, name, points, question, steps, fallback), out, store)
    setter = papers.choose_setter(grader, question, store.seed("quiz", plan.seed or ""))
    asked = setter.question
    kind = kind or papers.likest_kind(open_bank(kinds), name, asked.name, asked.title)
    press, seats = Press(plan, store, kinds), roster_seats(plan, work.roster, store)
    if (out / RECORD).exists() and not replace:
        press = changed(press, earlier=(out, read_record(out)))
    setting = papers.Quiz(press, grader, setter, kind)
    setting.choose_aim(seats, work, steps)
    press = setting.set_problems(seats, work, track)
    notices = print_exam(press, seats, out, jobs=jobs, replace=replace, track=track)
    if from_bank := papers.write_hardness(out, setting.reasons):
        listed = ", ".join(from_bank[:MAX_LISTED]) + ", ..." * (len(from_bank) > MAX_LISTED)
        notices.append(f"With a bank problem in place of their code: {len(from_bank)} ({listed}).")
    note(notices)
    say(
        f"Papers: {len(seats)}, on {asked.name}, with runs of about {setter.aim} steps.",
        f"To print:  {out / 'print.pdf'}, or singly from {out / 'papers'}",
        f"For staff: {out / 'keys'}, {out / 'solutions'} and {out / papers.HARDNESS}",
        f"To mark:   fill in {out / 'answers.xlsx'}, then run `arad mark {out}`",
    )
