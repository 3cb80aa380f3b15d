"""`arad bank export`."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.errors import UsageError

from .bank import Difficulty, open_bank
from .console import track

if TYPE_CHECKING:
    from problem_bank.problem import Problem


class Format(StrEnum):
    PDF = "pdf"
    QTI = "qti"
    MOODLE = "moodle"
    PRAIRIELEARN = "prairielearn"


def export(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="KIND...", help="From `arad bank list`.")],
    to: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="qti is for Canvas.")
    ],
    out: Annotated[Path, typer.Option(help="A file; for prairielearn, a folder.")],
    seed: Annotated[
        str | None,
        typer.Option(help="A word that always gives the same problems. By default, they are new."),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=2000, help="Variants of each kind.")] = 10,
    difficulty: Difficulty = None,
    exam: Annotated[
        bool, typer.Option("--exam", help="Draw as `arad exam` does: only from the exam pool.")
    ] = False,
) -> None:
    """Write variants as a PDF, or for Canvas, Moodle or PrairieLearn."""
    from problem_bank.exports.families import exam_family, seed_family
    from problem_bank.generate import DEFAULT

    draw = exam_family if exam else seed_family
    with open_bank(context) as bank:
        kinds = [bank[name] for name in dict.fromkeys(names)]
        if not seed and to is Format.PDF and out.exists():
            raise UsageError(
                f"{out} exists, and new problems would replace its key. "
                "Choose another name, or give --seed."
            )
        seed = seed or secrets.token_hex(5)
        families = [
            draw(kind, seed, count, difficulty or DEFAULT) for kind in track(kinds, "Drawing")
        ]
        _write([family.problems for family in families], to, out)
        for kind, family in zip(kinds, families, strict=True):
            if family.replaced:
                typer.echo(
                    f"Replaced {family.replaced} of this seed's {kind.name} problems, "
                    "which the practice site can show with their solutions."
                )
        typer.echo(f"Wrote {out}")
        typer.echo(f"To write the same problems again, give --seed {seed}")


def _write(families: "list[list[Problem]]", to: Format, out: Path) -> None:
    from problem_bank.exports.canvas import canvas_zip
    from problem_bank.exports.moodle import moodle_xml
    from problem_bank.exports.prairielearn import prairielearn_files
    from problem_bank.paper import write_pdf

    if to is Format.PDF:
        write_pdf((problem for family in families for problem in family), out)
        return
    if to is Format.PRAIRIELEARN:
        files = {out / name: data for name, data in prairielearn_files(families).items()}
    else:
        files = {out: (canvas_zip if to is Format.QTI else moodle_xml)(families)}
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
