"""Moodle XML: a category for each family of variants, and a question for each variant."""

import math
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element

from ..problem import Problem
from .images import picture_files, png
from .inputs import Blank, Boxes, Entry, Option, Pick, blanks
from .stem import Stem, essay_of, image_tag, one_line, title
from .xml_tree import document, node

_FILES = "@@PLUGINFILE@@"
# An image's tag, or text that is not an answer's field. Any other brace is written as an entity.
_FILTERED = re.compile(r"<img [^>]*>|(?<=>)(?!\s*<)[^<{]+(?=<)")


def moodle_xml(families: Sequence[Sequence[Problem]], name: str = "") -> bytes:
    quiz = node("quiz")
    for number, family in enumerate(families, 1):
        first = family[0]
        steps = [name, f"{number}. {first.title}"] if name else [first.kind]
        path = "/".join(["top/Arad", *(one_line(step).replace("/", "//") for step in steps)])
        worth = node("info", node("text", f"Maximum mark: {first.points:g}"), format="html")
        quiz.append(node("question", node("category", node("text", path)), worth, type="category"))
        quiz.extend([_question(problem) for problem in family])
    return document(quiz)


def keeps_points(problem: Problem) -> bool:
    """Return whether Moodle will give the problem its own points.

    Moodle sets a cloze question's points to the sum of its weights, which must be whole numbers.
    """
    weights = sum(blank.weight for blank in blanks(problem).values())
    return bool(essay_of(problem)) or weights == round(problem.points, 6)


def _question(problem: Problem) -> Element:
    stem, essay = Stem(problem, _FILES), essay_of(problem)
    inputs, image, files = blanks(problem), "", {}
    if problem.figure:
        image = image_tag(problem.figure, f"{_FILES}/figure.png")
        files["figure.png"] = png(problem.figure)
    text = stem.statement(inputs, image)
    if essay:
        more = [
            node("responseformat", "editor"),
            node("responsefieldlines", str(5 * math.ceil(essay.lines / 5))),
            _text("graderinfo", stem.solution(), problem),
        ]
    else:
        text, more = text + stem.parts(lambda cell: _field(inputs[cell.id])), []
    return node(
        "question",
        node("name", node("text", title(problem))),
        _text("questiontext", text, problem, **files),
        _text("generalfeedback", stem.solution(), problem),
        node("defaultgrade", f"{problem.points:g}"),
        *more,
        type="essay" if essay else "cloze",
    )


def _text(tag: str, html: str, problem: Problem, **figures: bytes) -> Element:
    """Return an element with the HTML and its images.

    Text such as the (n) in f(n) goes in a `nolink` span, or Moodle would turn it into an emoticon.
    """
    files = (
        node("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in (figures | picture_files(problem, html)).items()
    )
    unfiltered = _FILTERED.sub(r'<span class="nolink">\g<0></span>', html)
    return node(tag, node("text", unfiltered), *files, format="html")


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
    """Return the cloze prefix that says what ticking this option earns or loses.

    With Moodle's default penalty, a student could earn marks by ticking everything.
    """
    if option.right:
        return "="
    none = boxes.options[-1]
    return "%-100%" if option is none or none.right else f"%-{math.ceil(100 / boxes.rivals)}%"


def _answer(text: str) -> str:
    r"""Moodle splits the field, decodes entities, turns \# into #, and shows the result as HTML.

    A bare # would start the option's feedback, even the one in an entity. A bare bracket could be
    part of an emoticon.
    """
    html = escape(text, quote=False).replace("&", "&amp;")
    return re.sub(
        r"[~#(){}\\=%\x00-\x1f]", lambda found: rf"&amp;\#{max(32, ord(found[0]))};", html
    )
