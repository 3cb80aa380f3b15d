"""Moodle XML: a category for each family of variants, and a cloze question for each variant."""

import math
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from ..problem import Problem
from .images import image_tag, png
from .inputs import Blank, Boxes, Entry, Option, Pick, blanks
from .stem import parts_html, solution_html, statement_html, title
from .xml_tree import document, node


def moodle_xml(families: Sequence[Sequence[Problem]]) -> bytes:
    quiz = node("quiz")
    for family in families:
        path = "top/Arad/" + family[0].kind.replace("/", "//")
        quiz.append(node("question", node("category", node("text", path)), type="category"))
        quiz.extend([_question(problem) for problem in family])
    return document(quiz)


def _question(problem: Problem) -> Element:
    inputs, image, files = blanks(problem), "", []
    if problem.figure:
        image = image_tag(problem.figure, "@@PLUGINFILE@@/figure.png")
        content = b64encode(png(problem.figure)).decode()
        files = [node("file", content, name="figure.png", path="/", encoding="base64")]
    stem = statement_html(problem, inputs, image)
    stem += parts_html(problem, lambda cell: _field(inputs[cell.id]))
    return node(
        "question",
        node("name", node("text", title(problem))),
        node("questiontext", node("text", stem), *files, format="html"),
        node("generalfeedback", node("text", solution_html(problem)), format="html"),
        type="cloze",
    )


def _field(blank: Blank) -> str:
    match blank.input:
        case Entry(value, tolerance):
            kind, answers = "NUMERICAL", [f"={value}:{tolerance}"]
        case Pick(options):
            kind, answers = "MULTICHOICE", ["=" * o.right + _answer(o.text) for o in options]
        case Boxes(options) as boxes:
            kind, answers = "MULTIRESPONSE_H", [_worth(o, boxes) + _answer(o.text) for o in options]
    return f"{{{blank.weight}:{kind}:{'~'.join(answers)}}}"


def _worth(option: Option, boxes: Boxes) -> str:
    """Left to itself Moodle takes off as much as a right tick earns, so ticking all can pay."""
    if option.right:
        return "="
    none = boxes.options[-1]
    return "%-100%" if option is none or none.right else f"%-{math.ceil(100 / boxes.rivals)}%"


def _answer(text: str) -> str:
    r"""Moodle splits the field, decodes entities, turns \# into #, and shows the result as HTML.

    A bare # would start the option's feedback, even the one in an entity.
    """
    html = escape(text, quote=False).replace("&", "&amp;")
    return re.sub(r"[~#{}\\=%\x00-\x1f]", lambda found: rf"&amp;\#{max(32, ord(found[0]))};", html)
