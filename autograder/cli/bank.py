"""`arad bank`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autograder.common.errors import UsageError
from autograder.course.folder import course_kinds

from .console import show as show_lines

if TYPE_CHECKING:
    from problem_bank.problem import Problem
    from problem_bank.registry import Bank

app = typer.Typer(
    help="Exam questions that generate, solve, explain and mark themselves.", no_args_is_help=True
)

KindName = Annotated[str, typer.Argument(metavar="KIND", help="A name from `arad bank list`.")]
KindOrStored = Annotated[
    str, typer.Argument(metavar="KIND", help="A kind, or a .json file that `generate` wrote.")
]
Source = Annotated[
    str | None,
    typer.Argument(
        metavar="[PROBLEM]",
        help="A named problem, one typed out, or a file that holds one. For a .json file, which "
        "of its problems, from 1.",
    ),
]
Seed = Annotated[str | None, typer.Option(help="Any number or word.")]
Difficulty = Annotated[
    str | None,
    typer.Option(help="easy, medium (the default) or hard, or measures: 'hard steps=6..7'."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.callback()
def own_kinds(
    context: typer.Context,
    kinds: Annotated[
        list[Path] | None, typer.Option(help="A Python file, or a folder, of your own kinds.")
    ] = None,
) -> None:
    context.obj = kinds or []


def open_bank(context: typer.Context) -> "Bank":
    from problem_bank.registry import Bank

    return Bank(dict.fromkeys(map(Path.resolve, [*context.obj, *course_kinds()])))


def _say(text: str) -> None:
    show_lines([("", text.replace("−", "-"))])  # so that no terminal can lose a sign


@app.command("list")
def list_kinds(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[KIND]", help="One to describe.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the kinds, or describe one: its difficulties, named problems and syntax."""
    from problem_bank.problem import Grid
    from problem_bank.text import grid_text, kind_text

    bank = open_bank(context)
    kinds = [bank[name]] if name else list(bank)
    if as_json:
        _say(json.dumps([kind.name for kind in kinds]))
    elif name:
        _say(kind_text(kinds[0]))
    else:
        rows = tuple((kind.name, kind.topic, kind.title) for kind in kinds)
        _say(grid_text(Grid(("KIND", "TOPIC", "TITLE"), rows)))


@app.command()
def generate(
    context: typer.Context,
    name: KindName,
    seed: Seed = "0",
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many variants.")] = 1,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    """Print problems with their answers."""
    from problem_bank.generate import DEFAULT, variants
    from problem_bank.text import question_text, solution_text

    bank = open_bank(context)
    problems = variants(bank[name], seed or "0", count, difficulty or DEFAULT)
    for number, problem in enumerate(problems):
        if as_json:
            entry = json.dumps({"answers": problem.answers()} | _stored(problem))
            _say("[" * (number == 0) + entry + ("]" if number == count - 1 else ","))
        else:
            _say(f"{question_text(problem)}\n\n{solution_text(problem)}\n")


@app.command()
def solve(
    context: typer.Context,
    name: KindOrStored,
    source: Source = None,
    seed: Seed = None,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    """Print one problem's answers and worked solution."""
    from problem_bank.sources import find_problem
    from problem_bank.text import question_text, solution_text

    bank = open_bank(context)
    problem = find_problem(bank, name, source, seed, difficulty)
    if as_json:
        _say(json.dumps(problem.answers() | {"problem": _stored(problem)}))
    else:
        _say(f"{question_text(problem)}\n\n{solution_text(problem)}")


@app.command()
def show(
    context: typer.Context,
    name: KindOrStored,
    source: Source = None,
    seed: Seed = None,
    difficulty: Difficulty = None,
    out: Annotated[
        Path | None, typer.Option(help="The page to write, or an .svg file for the figure alone.")
    ] = None,
) -> None:
    """Write a page that steps through one problem's solution."""
    from problem_bank.figures import to_svg
    from problem_bank.page import problem_page
    from problem_bank.sources import find_problem

    bank = open_bank(context)
    problem = find_problem(bank, name, source, seed, difficulty)
    out = out or Path(f"{Path(problem.kind).name}-{problem.fingerprint()[:6]}.html")
    if out.suffix.lower() != ".svg":
        _write(out, problem_page(problem), (".html", ".htm"))
    elif problem.figure:
        _write(out, to_svg(problem.figure), (".svg",))
    else:
        raise UsageError("This problem has no figure.")
    _say(f"Wrote {out}")


@app.command()
def mark(
    context: typer.Context,
    name: KindOrStored,
    source: Source = None,
    seed: Seed = None,
    difficulty: Difficulty = None,
    answer: Annotated[
        list[str] | None, typer.Option("--answer", "-a", help="PART=ANSWER. May be repeated.")
    ] = None,
    answers: Annotated[Path | None, typer.Option(help="A file of `PART: ANSWER` lines.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mark answers to one problem. With none given, print the question."""
    from problem_bank import marking
    from problem_bank.sheet import read_answers
    from problem_bank.sources import find_problem, read_file
    from problem_bank.text import marks_text, question_text

    bank = open_bank(context)
    problem = find_problem(bank, name, source, seed, difficulty)
    if not (answer or answers or as_json):
        _say(f"{question_text(problem)}\n\nAnswer with -a {problem.fields[0].id}=... and so on.")
        return
    given = read_answers(problem, read_file(answers) if answers else "")
    marks = marking.mark(problem, given | read_answers(problem, "\n".join(answer or [])))
    summary = {"score": marks.score, "final": not marks.unreadable} | asdict(marks)
    _say(json.dumps(summary) if as_json else marks_text(marks))


@app.command()
def experiment(
    out: Annotated[Path, typer.Option(help="The plot to write.")] = Path("search-costs.svg"),
    depth: Annotated[int, typer.Option(help="The longest solution to try.")] = 24,
    boards: Annotated[int, typer.Option(help="Boards at each depth.")] = 10,
    seed: Seed = "0",
    as_json: AsJson = False,
) -> None:
    """Measure and plot what iterative deepening and A* spend on the 8-puzzle."""
    from problem_bank.figures import to_svg
    from problem_bank.search.experiment import plot, search_costs, table
    from problem_bank.text import grid_text

    rows = list(search_costs(depth, boards, seed or "0"))
    _say(json.dumps([row._asdict() for row in rows]) if as_json else grid_text(table(rows)))
    _write(out, to_svg(plot(rows)), (".svg",))
    typer.echo(f"Wrote {out}", err=as_json)


def _stored(problem: "Problem") -> dict[str, Any]:
    from problem_bank.storage import to_data

    return to_data(problem)


def _write(path: Path, text: str, suffixes: tuple[str, ...]) -> None:
    """Write a file.

    It must have one of `suffixes`, so that a typing error overwrites no problem.
    """
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"Give --out a name that ends in {suffixes[0]}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace")
