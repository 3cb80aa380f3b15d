"""The handout as one web page, which needs no network. Its worked examples can be played."""

import re
from collections.abc import Mapping
from html import escape
from string import Template
from typing import Any

from autograder.course.assignment import Assignment
from problem_bank.figures import ASSETS, Figure, to_svg, trace_player

from .fixed_files import fixed_file
from .illustrations import Illustration, as_svg, shown_in

PAGE = "handout.html"


def handout_files(assignment: Assignment, text: str) -> dict[str, str]:
    """Return the page and the figures of a rendered handout, by their paths in the kit."""
    shown = shown_in(assignment, text)
    figures = {path: as_svg(each) for path, each in shown.items()}
    return figures | {PAGE: _page(assignment.title, text, shown)}


def _page(title: str, text: str, shown: Mapping[str, Illustration]) -> str:
    def in_place(image: re.Match[str]) -> str:
        return _as_html(shown[image[1]]) if image[1] in shown else image[0]

    body = re.sub(r'<p><img src="([^"]*)"[^>]*></p>', in_place, _html(text))
    links = (
        f'<a href="#{anchor}">{re.sub("<[^>]*>", "", heading)}</a>'
        for anchor, heading in re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    )
    return Template(fixed_file("handout.html")).substitute(
        title=escape(title), player=ASSETS if shown else "", contents="".join(links), body=body
    )


def _as_html(shown: Illustration) -> str:
    if isinstance(shown, Figure):
        return f"<figure>{to_svg(shown)}</figure>"
    return trace_player([shown], assets=False)


def _html(text: str) -> str:
    """Render Markdown as GitHub does: with tables, HTML, formulas and anchors."""
    from markdown_it import MarkdownIt  # grading imports this module, and reads no Markdown
    from mdit_py_plugins.anchors import anchors_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default", {"html": True, "highlight": _highlighted})
    parser.use(anchors_plugin, max_level=6)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_formula)
    return str(parser.render(text))


def _highlighted(code: str, language: str, _attributes: str) -> str:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    is_python = language == "python"
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if is_python else ""


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    from problem_bank.errors import BankError
    from problem_bank.markup.mathematics import mathml

    try:
        return mathml(latex, display=options["display_mode"])
    except BankError:  # it may be no formula at all, as in "$HOME/$USER"
        return escape(f"${latex}$")
