"""Arguments that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.errors import UsageError

if TYPE_CHECKING:
    from autograder.sandbox.interface import SandboxKind


class SandboxName(StrEnum):
    LINUX = "linux"
    WASM = "wasm"


AssignmentName = Annotated[
    str,
    typer.Argument(metavar="ASSIGNMENT", help="A bundled assignment's name, or your own's folder."),
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Run submissions unconfined. Only for code that you trust."),
]
SandboxChoice = Annotated[
    SandboxName | None,
    typer.Option(
        "--sandbox",
        help="By default linux where it works, and otherwise wasm (WebAssembly).",
    ),
]
Jobs = Annotated[int, typer.Option(min=1, help="How many processes to run at once.")]
ExamFolder = Annotated[
    Path, typer.Argument(exists=True, metavar="EXAM", help="The folder that `arad exam` wrote.")
]
MarksFolder = Annotated[Path, typer.Argument(exists=True, help="The --out folder of `arad grade`.")]
NewSeed = Annotated[
    str | None,
    typer.Option(help="A word that always gives the same problems. By default, they are new."),
]


def sandbox_kind(chosen: SandboxName | None, no_sandbox: bool) -> "SandboxKind":
    if chosen and no_sandbox:
        raise UsageError("Give either --sandbox or --no-sandbox, and not both.")
    if chosen:
        return "wasm" if chosen is SandboxName.WASM else "linux"
    return "none" if no_sandbox else "auto"
