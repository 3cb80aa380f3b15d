"""Moodle XML: a category for each family of variants, and a cloze question for each variant."""

import math
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from ..problem import Problem
from .images import image_tag, png
from .inputs import Blank, Entry, Pick, blanks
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
    asked = blank.input
    if isinstance(asked, Entry):
        return f"{{{blank.weight}:NUMERICAL:={asked.value}:{asked.tolerance}}}"
    if isinstance(asked, Pick):
        kind, wrong = "MULTICHOICE", ""
    else:
        # Left to itself Moodle takes off as much as a right tick earns, so ticking all can pay.
        penalty = math.ceil(100 / sum(not option.right for option in asked.options))
        kind, wrong = "MULTIRESPONSE_H", f"%-{penalty}%"
    answers = (("=" if option.right else wrong) + _answer(option.text) for option in asked.options)
    return f"{{{blank.weight}:{kind}:{'~'.join(answers)}}}"


def _answer(text: str) -> str:
    """Moodle decodes entities once, after splitting the field, and shows the result as HTML."""
    html = escape(text, quote=False).replace("&", "&amp;")
    return re.sub(r"[~#{}\\=%\x00-\x1f]", lambda found: f"&#{max(32, ord(found[0]))};", html)
