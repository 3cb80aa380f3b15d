"""`arad site`."""

from pathlib import Path
from typing import Annotated

import typer

from .bank import Seed, open_bank
from .console import track


def site(
    context: typer.Context,
    out: Annotated[Path, typer.Option(help="An empty folder, or one that holds an earlier site.")],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KIND|TOPIC]...", help="From `arad bank list`. All by default."),
    ] = None,
    count: Annotated[
        int, typer.Option(min=1, max=100, help="Problems of each kind at each difficulty.")
    ] = 6,
    seed: Seed = "0",
    title: Annotated[str, typer.Option(help="The site's heading.")] = "AI practice",
    kinds: Annotated[
        list[Path] | None, typer.Option(help="A Python file, or a folder, of your own kinds.")
    ] = None,
) -> None:
    """Build a practice site that marks answers in the browser, with no server."""
    from problem_bank.site import choose_kinds, practice_sets, write_site

    context.obj = kinds or []
    bank = open_bank(context)
    chosen = track(choose_kinds(bank, names or []), "Drawing")
    sets = (found for kind in chosen for found in practice_sets(kind, count, seed or "0"))
    total = write_site(sets, out, title)
    typer.echo(f"Wrote {total} problems. Open {out / 'index.html'}")
