"""Arguments that several commands take."""

from enum import StrEnum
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


def sandbox_kind(chosen: SandboxName | None, no_sandbox: bool) -> "SandboxKind":
    if chosen and no_sandbox:
        raise UsageError("Give either --sandbox or --no-sandbox, and not both.")
    if chosen:
        return "wasm" if chosen is SandboxName.WASM else "linux"
    return "none" if no_sandbox else "auto"
