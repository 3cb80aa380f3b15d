"""Arguments that several commands take."""

from typing import Annotated

import typer

AssignmentName = Annotated[
    str,
    typer.Argument(metavar="ASSIGNMENT", help="A bundled assignment's name, or your own's folder."),
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run submissions unconfined. Only for code that you trust."),
]
