"""A Canvas Classic quiz in QTI 1.2, with a question group for each family of variants.

A group draws single questions, and a question has one type of input. So that a problem's parts
stay together, each variant is one question of drop-down lists. An instructor's own essay or
number has one part, and so can be of Canvas's own type for it.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..errors import BankError
from ..notation import exact, show_decimal
from ..problem import OWN, Problem
from .images import picture_files, png
from .inputs import Blank, Entry, Pick, blanks
from .stem import Stem, essay_of, image_tag, one_line, title
from .xml_tree import document, node

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
MAX_STEM = 16_000  # characters; Canvas drops a text of over 16,384, once it has lengthened links
MAX_FEEDBACK = 4800  # likewise; it cannot save a question whose feedback is over 5,120
SHORTENED = "<p>Some of the working is left out, as it is too long for Canvas.</p>"
_FILES = "%24IMS-CC-FILEBASE%24"


def canvas_zip(families: Sequence[Sequence[Problem]], name: str = "") -> bytes:
    problems = [problem for family in families for problem in family]
    # Canvas overwrites what it imported before under the same identifier.
    quiz = (
        "q" + sha256((name + "".join(p.fingerprint() for p in problems)).encode()).hexdigest()[:24]
    )
    name = one_line(name or (families[0][0].title if len(families) == 1 else "Quiz"))
    groups = (_group(f"{quiz}g{number}", family) for number, family in enumerate(families))
    assessment = node("assessment", node("section", *groups, ident="root_section"), ident=quiz)
    assessment.set("title", name)
    settings = node(
        "quiz",
        node("title", name),
        node("points_possible", f"{sum(family[0].points for family in families):g}"),
        node("shuffle_answers", "false"),
        node("quiz_type", "assignment"),
        identifier=quiz,
        xmlns=_CANVAS,
    )
    images = {_image_path(problem): png(problem.figure) for problem in problems if problem.figure}
    shown = "".join(assessment.itertext())
    for problem in problems:
        images |= {f"images/{file}": data for file, data in picture_files(problem, shown).items()}
    files = images | {
        "imsmanifest.xml": document(_manifest(quiz, list(images))),
        f"{quiz}/{quiz}.xml": document(node("questestinterop", assessment, xmlns=_QTI)),
        f"{quiz}/assessment_meta.xml": document(settings),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _image_path(problem: Problem) -> str:
    return f"images/{problem.fingerprint()}.png"


def _manifest(quiz: str, images: list[str]) -> Element:
    def resource(identifier: str, kind: str, path: str, *more: Element) -> Element:
        file = node("file", href=path)
        return node("resource", file, *more, identifier=identifier, type=kind, href=path)

    needs_settings = node("dependency", identifierref=f"{quiz}m")
    resources = [
        resource(quiz, "imsqti_xmlv1p2", f"{quiz}/{quiz}.xml", needs_settings),
        resource(f"{quiz}m", _SETTINGS_TYPE, f"{quiz}/assessment_meta.xml"),
        *(resource(f"{quiz}f{n}", "webcontent", path) for n, path in enumerate(images)),
    ]
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        node("resources", *resources),
        identifier=f"{quiz}p",
        xmlns=_PACKAGE,
    )


def _group(ident: str, family: Sequence[Problem]) -> Element:
    points = f"{family[0].points:g}"
    each = node("selection_extension", node("points_per_item", points))
    rule = node("selection_ordering", node("selection", node("selection_number", "1"), each))
    items = (_item(f"{ident}i{number}", problem, points) for number, problem in enumerate(family))
    return node("section", rule, *items, ident=ident, title=one_line(family[0].title))


class _Asked(NamedTuple):
    question_type: str
    text: str
    responses: Sequence[Element]
    conditions: Sequence[Element]


def _item(ident: str, problem: Problem, points: str) -> Element:
    stem = Stem(problem, f"{_FILES}/images")
    asked = _essay(stem) or _numerical(stem) or _drop_downs(stem)
    if len(asked.text) > MAX_STEM:
        raise BankError(
            f"{title(problem)} is too long for Canvas: over {MAX_STEM:,} characters of HTML. "
            "Shorten it, or choose a lower difficulty."
        )
    facts = {"question_type": asked.question_type, "points_possible": points}
    fields = (
        node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
        for label, entry in facts.items()
    )
    score = node("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    solution = node("flow_mat", _material(_feedback(stem), "text/html"))
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *fields)),
        node("presentation", _material(asked.text, "text/html"), *asked.responses),
        node("resprocessing", node("outcomes", score), *asked.conditions),
        node("itemfeedback", solution, ident="general_fb"),
        ident=ident,
        title=title(problem),
    )


def _feedback(stem: Stem) -> str:
    """Return the solution. To make it fit, drop its tables' borders, then its longest blocks."""
    if len(whole := stem.solution()) <= MAX_FEEDBACK:
        return whole
    blocks = [stem.rubric()] if stem.rubric() else []
    blocks += [stem.blocks([block], ruled=False) for block in stem.solution_blocks()]
    note = ""
    while len("".join(blocks) + note) > MAX_FEEDBACK:
        blocks.remove(max(blocks[1:] or blocks, key=len))  # the first holds the keys
        note = SHORTENED
    return "".join(blocks) + note


def _essay(stem: Stem) -> _Asked | None:
    if not essay_of(stem.problem):
        return None
    always = node("respcondition", node("conditionvar", node("other")), **{"continue": "No"})
    return _Asked("essay_question", stem.statement({}), [_typed_response()], [always])


def _numerical(stem: Stem) -> _Asked | None:
    inputs = blanks(stem.problem) if stem.problem.kind == OWN else {}
    entry = next((blank.input for blank in inputs.values()), None)
    if not isinstance(entry, Entry):
        return None
    value, tolerance = exact(entry.value), exact(entry.tolerance)
    places = max(len(text.partition(".")[2]) for text in (entry.value, entry.tolerance))
    bounds = (
        node(test, show_decimal(bound, places or 1), respident="response1")
        for test, bound in (("vargte", value - tolerance), ("varlte", value + tolerance))
    )
    full = node("setvar", "100", action="Set", varname="SCORE")
    within = node("respcondition", node("conditionvar", *bounds), full, **{"continue": "No"})
    response = _typed_response(fibtype="Decimal")
    return _Asked("numerical_question", stem.statement(inputs), [response], [within])


def _typed_response(**attributes: str) -> Element:
    box = node("render_fib", node("response_label", ident="answer1"), **attributes)
    return node("response_str", box, ident="response1", rcardinality="Single")


def _drop_downs(stem: Stem) -> _Asked:
    problem = stem.problem
    # Canvas puts a list at the first [name] in the text, escaped or not, so no text may have it.
    inputs = {
        field: blank._replace(name=f"{blank.name}x{problem.fingerprint()[:6]}")
        for field, blank in blanks(problem, picks_only=True).items()
    }
    labels = map(str, count(1001))  # numbers, each used once in the question
    drop_downs = [_drop_down(blank, labels, 100 / len(inputs)) for blank in inputs.values()]
    lists, conditions = zip(*drop_downs, strict=True)
    image = image_tag(problem.figure, f"{_FILES}/{_image_path(problem)}") if problem.figure else ""
    text = stem.statement(inputs, image) + stem.parts(lambda cell: f"[{inputs[cell.id].name}]")
    return _Asked("multiple_dropdowns_question", text, lists, conditions)


def _drop_down(blank: Blank, labels: Iterator[str], share: float) -> tuple[Element, Element]:
    """Return a drop-down list, and the rule that adds `share` to the score for its right option."""
    assert isinstance(blank.input, Pick)
    response = f"response_{blank.name}"
    options = {next(labels): option for option in blank.input.options}
    choices = (node("response_label", _material(o.text), ident=i) for i, o in options.items())
    right = next(label for label, option in options.items() if option.right)
    chosen = node("conditionvar", node("varequal", right, respident=response))
    added = node("setvar", f"{share:.6f}", action="Add", varname="SCORE")
    offered = node("render_choice", *choices)
    return (
        node("response_lid", _material(blank.name), offered, ident=response),
        node("respcondition", chosen, added),
    )


def _material(text: str, kind: str = "text/plain") -> Element:
    return node("material", node("mattext", text, texttype=kind))
