"""`arad release`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AssignmentName


def release(
    name: AssignmentName,
    out: Annotated[Path, typer.Option(help="The folder to write the kit to.")],
    solution: Annotated[bool, typer.Option("--solution", help="Fill the answers in.")] = False,
    notebook: Annotated[bool, typer.Option("--notebook", help="As a Jupyter notebook.")] = False,
) -> None:
    """Write the student's kit."""
    from autograder.course.lookup import find_assignment
    from autograder.release.audit import require_private_folders_outside
    from autograder.release.build import kit_files, write_kit
    from autograder.release.notebook import notebook_kit_files

    assignment = find_assignment(name)
    require_private_folders_outside(assignment, out)
    files = notebook_kit_files if notebook else kit_files
    write_kit(files(assignment, solved=solution), out)
    typer.echo(f"Wrote the {'solved kit (staff only)' if solution else 'kit'} to {out}")
