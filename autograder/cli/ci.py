"""`arad ci` and `arad fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from .console import say, track
from .options import AssignmentName

app = typer.Typer(help="Grade with the hidden suites on other services.", no_args_is_help=True)


@app.command()
def gradescope(
    name: AssignmentName, out: Annotated[Path, typer.Option(help="The zip to write.")]
) -> None:
    """Write a Gradescope autograder. It holds the solutions and the hidden cases."""
    from autograder.course.lookup import find_assignment
    from autograder.portable.text import points
    from autograder.services.gradescope_zip import write_gradescope_zip
    from autograder.suite.case_store import CaseStore, default_home
    from autograder.suite.load import load_suite

    assignment, store = find_assignment(name), CaseStore(default_home())
    load_suite(assignment, store, track)  # draws the cases, if nothing has yet
    write_gradescope_zip(assignment, store, out)
    total = points(assignment.points)
    typer.echo(f"Wrote {out} (staff only). In Gradescope, set the autograder's points to {total}.")


@app.command()
def workflow() -> None:
    """Add a GitHub workflow that grades students' repositories to the course's private folder."""
    from autograder.services.workflow import LISTS, write_workflow
    from autograder.suite.case_store import default_home

    path = write_workflow(default_home())
    typer.echo(f"Wrote {path}, and beside it the copy of Arad that it runs.")
    typer.echo(f"List the students in {LISTS}/ASSIGNMENT.csv, with columns student,repository.")
    typer.echo("Give the repository a secret, STUDENT_REPOSITORIES_TOKEN, that can read them.")


def fetch(
    listing: Annotated[
        Path,
        typer.Argument(
            metavar="LIST",
            exists=True,
            dir_okay=False,
            help="A table with the columns student, repository and, if you wish, commit.",
        ),
    ],
    out: Annotated[Path, typer.Option(help="A new class folder, for `arad grade`.")],
    deadline: Annotated[
        str, typer.Option(help="Take the work as it stood then: 2027-02-03 23:59 -05:00.")
    ] = "",
    trust_commit_dates: Annotated[
        bool,
        typer.Option("--trust-commit-dates", help="Use commit dates, which students can set."),
    ] = False,
) -> None:
    """Fetch students' git repositories, at given commits or at a deadline."""
    from autograder.services.fetch import Deadline, fetch_class, record_path
    from autograder.services.repository_list import read_deadline, read_listing

    due = Deadline(read_deadline(deadline), trust_commit_dates) if deadline.strip() else None
    fetched = fetch_class(read_listing(listing), out, due, track)
    failed = [each for each in fetched if each.problem]
    say(*(f"Not fetched: {e.wanted.student}. {e.problem}" for e in failed), style="bad")
    typer.echo(f"Fetched {len(fetched) - len(failed)} of {len(fetched)} repositories into {out}")
    dated = [each for each in fetched if each.commit and not (each.wanted.commit or each.pushed_at)]
    if due and dated:
        say(f"{len(dated)} were chosen by commit date, which a student can set.", style="hint")
    typer.echo(f"Commits: {record_path(out)}")
    raise typer.Exit(int(bool(failed)))
