"""Self-contained HTML pages. Everything is escaped unless a template says otherwise."""

import re
from collections.abc import Iterator
from typing import Any

import jinja2
from markupsafe import Markup, escape

from autograder.portable.text import points
from autograder.release.kit.run_player import run_player
from problem_bank.figures import ASSETS

from .listing import code_lines

_environment = jinja2.Environment(
    loader=jinja2.PackageLoader("autograder.gradebook.pages"),
    bytecode_cache=jinja2.FileSystemBytecodeCache(),
    auto_reload=False,
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals["code_lines"] = code_lines
_environment.globals["run_player"] = run_player
_environment.filters["points"] = points
_environment.filters["prose"] = lambda text: Markup(
    re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text)))
)


def environment_with(package: str) -> jinja2.Environment:
    """Make an environment for another package's templates, which can use all of these."""
    loaders = [jinja2.PackageLoader(name) for name in (package, __package__)]
    return _environment.overlay(loader=jinja2.ChoiceLoader(loaders))


def render(template: str, **values: Any) -> bytes:
    return page_bytes(_environment.get_template(template).render(values))


def page_bytes(html: str, assets: str = ASSETS) -> bytes:
    """Each player in a page brings a style and a script. `assets` stands once for them all."""
    start, found, rest = html.partition(ASSETS)
    return (start + (found and assets) + rest.replace(ASSETS, "")).encode(errors="replace")


def stream(template: str, **values: Any) -> Iterator[bytes]:
    """A page piece by piece, for one that grows with the class."""
    pieces = _environment.get_template(template).generate(values)
    return (piece.encode(errors="replace") for piece in pieces)
