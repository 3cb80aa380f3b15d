"""`arad bank export`."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.errors import UsageError

from .bank import Difficulty, open_bank
from .console import track
from .options import NewSeed

if TYPE_CHECKING:
    from autograder.exams.plan import Plan
    from problem_bank.problem import Problem
    from problem_bank.registry import Bank


class Format(StrEnum):
    PDF = "pdf"
    QTI = "qti"
    MOODLE = "moodle"
    PRAIRIELEARN = "prairielearn"


def export(
    context: typer.Context,
    names: Annotated[
        list[str],
        typer.Argument(metavar="KIND...", help="From `arad bank list`, or one exam file."),
    ],
    to: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="qti is for Canvas.")
    ],
    out: Annotated[Path, typer.Option(help="A file; for prairielearn, a folder.")],
    seed: NewSeed = None,
    count: Annotated[int, typer.Option(min=1, max=2000, help="Variants of each kind.")] = 10,
    difficulty: Difficulty = None,
    exam: Annotated[
        bool, typer.Option("--exam", help="Draw as `arad exam` does: only from the exam pool.")
    ] = False,
    title: Annotated[str, typer.Option(help="The quiz's title.")] = "",
    points: Annotated[
        float | None,
        typer.Option(min=0.01, max=1_000_000, help="The quiz's total, shared among its questions."),
    ] = None,
) -> None:
    """Write variants as a PDF, or for Canvas, Moodle or PrairieLearn."""
    from problem_bank.exports.families import Family, exam_family, scaled, seed_family
    from problem_bank.generate import DEFAULT

    draw = exam_family if exam else seed_family
    bank = open_bank(context)
    plan = _plan(names, bank, difficulty)
    seed = seed or (plan.seed if plan else None)
    if not seed and to is Format.PDF and out.exists():
        raise UsageError(
            f"{out} exists, and new problems would replace its key. "
            "Choose another name, or give --seed."
        )
    seed = seed or secrets.token_hex(5)
    if plan:
        from autograder.exams.quiz import plan_families

        families = [Family(problems) for problems in plan_families(plan, bank, seed, count)]
    else:
        kinds = track([bank[name] for name in dict.fromkeys(names)], "Drawing")
        families = [draw(kind, seed, count, difficulty or DEFAULT) for kind in kinds]
    problems = [family.problems for family in families]
    title = title or (plan.heading.title if plan else "")
    _write(scaled(problems, points) if points else problems, title, to, out)
    for family in families:
        if family.replaced:
            typer.echo(
                f"Replaced {family.replaced} of this seed's {family.problems[0].kind} "
                "problems, which the practice site can show with their solutions."
            )
    typer.echo(f"Wrote {out}")
    typer.echo(f"To write the same problems again, give --seed {seed}")


def _plan(names: list[str], bank: "Bank", difficulty: str | None) -> "Plan | None":
    """The exam file that is named in place of kinds, if one is."""
    if not any(name.lower().endswith(".toml") for name in names):
        return None
    from autograder.exams.plan import find_plan, read_plan

    if len(names) > 1 or difficulty:
        raise UsageError("An exam file lists its own questions. Give it no kind or --difficulty.")
    return read_plan(find_plan(names[0]), bank)


def _write(families: "list[list[Problem]]", title: str, to: Format, out: Path) -> None:
    from problem_bank.exports.canvas import canvas_zip
    from problem_bank.exports.moodle import keeps_points, moodle_xml
    from problem_bank.exports.prairielearn import prairielearn_files
    from problem_bank.paper import write_pdf

    if to is Format.PDF:
        write_pdf((problem for family in families for problem in family), out, title)
        return
    if to is Format.PRAIRIELEARN:
        files = {out / name: data for name, data in prairielearn_files(families, title).items()}
    else:
        files = {out: (canvas_zip if to is Format.QTI else moodle_xml)(families, title)}
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    for family in families if to is Format.MOODLE else ():
        if not all(map(keeps_points, family)):
            first = family[0]
            typer.echo(
                f"In Moodle's quiz, set the maximum mark of {first.title} to {first.points:g}."
            )
