"""The `arad` command. Commands import what they need when run, so that `--help` is quick."""

import typer

from . import bank, ci, nbgrader
from .console import Commands
from .course import choose_course, course, init, new, secret
from .exam import exam, mark
from .export import export
from .grade import check, grade
from .quiz import quiz
from .release import release
from .replay import replay
from .review import review
from .scan import scan
from .site import site
from .suites import PASSES_OPTIONS_ON, test
from .verify import verify

app = typer.Typer(
    cls=Commands,
    help="Autograded assignments and a test bank for an introductory AI course.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(choose_course)
app.command()(init)
app.command()(course)
app.command()(secret)
app.command()(new)
app.command()(verify)
app.command()(release)
app.command()(check)
app.command(context_settings=PASSES_OPTIONS_ON)(test)
app.command()(ci.fetch)
app.command()(grade)
app.command()(review)
app.command()(replay)
app.command()(exam)
app.command()(scan)
app.command()(quiz)
app.command()(mark)
app.command()(site)
app.add_typer(ci.app, name="ci")
app.add_typer(bank.app, name="bank")
app.add_typer(nbgrader.app, name="nbgrader")
bank.app.command()(export)
