"""Reads each export back and scores it by the platform's documented rules.

Nothing here is shared with the writers. A response is given as what a student would see and do:
a typed decimal, or the texts of the options chosen.
"""

import base64
import html
import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree import ElementTree

PNG = b"\x89PNG"


@dataclass
class Input:
    kind: str  # "number", "pick" or "boxes"
    weight: float
    options: dict = field(default_factory=dict)  # the credit for each text
    key: float = 0
    tolerance: float = 0
    all_or_nothing: bool = False

    def score(self, response):
        if self.kind == "number":
            return float(abs(float(response) - self.key) <= self.tolerance)
        if self.all_or_nothing:
            return float(set(response) == {text for text, c in self.options.items() if c > 0})
        return min(1, max(0, sum(self.options[text] for text in response)))


@dataclass
class Question:
    inputs: list
    stem: str
    solution: str
    image: bytes | None

    def score(self, responses):
        pairs = zip(self.inputs, responses, strict=True)
        earned = sum(asked.weight * asked.score(response) for asked, response in pairs)
        return earned / sum(asked.weight for asked in self.inputs)


def distinct(pairs):
    pairs = list(pairs)
    assert len(dict(pairs)) == len(pairs), "two options read the same"
    return dict(pairs)


def read_canvas(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    quiz = ElementTree.fromstring(archive.read(path))
    assert path.startswith(quiz[0].get("ident") + "/")
    assert quiz.findtext(".//{*}selection_number") == "1"
    return [_canvas_item(item, archive) for item in quiz.iterfind(".//{*}item")]


def _canvas_item(item, archive):
    assert item.findtext(".//{*}fieldentry") == "multiple_dropdowns_question"
    stem = item.findtext("{*}presentation/{*}material/{*}mattext")
    right = {test.get("respident"): test.text for test in item.iterfind(".//{*}varequal")}
    idents = [label.get("ident") for label in item.iterfind(".//{*}response_label")]
    assert len(set(map(int, idents))) == len(idents)
    inputs = []
    for choices in item.iterfind(".//{*}response_lid"):
        name = choices.get("ident").removeprefix("response_")
        assert html.unescape(stem).count(f"[{name}]") == 1
        assert choices.findtext("{*}material/{*}mattext") == name
        options = distinct(
            (label.findtext(".//{*}mattext"), label.get("ident") == right[f"response_{name}"])
            for label in choices.iterfind(".//{*}response_label")
        )
        inputs.append(Input("pick", 1, options))  # Canvas weighs all lists alike
    source = re.search(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', stem)
    solution = item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
    return Question(inputs, stem, solution, source and archive.read(source[1]))


_END = r"(?<!\\)"  # a backslash makes a separator plain text


def read_moodle(data):
    quiz = ElementTree.fromstring(data)
    assert quiz[0].get("type") == "category"
    questions = []
    for question in quiz.iterfind("question[@type='cloze']"):
        stem, file = question.findtext("questiontext/text"), question.find("questiontext/file")
        fields = re.findall(rf"\{{(\d+):([A-Z_]+):(.+?){_END}\}}", stem)
        assert file is None or f"@@PLUGINFILE@@/{file.get('name')}" in stem
        image = None if file is None else base64.b64decode(file.text)
        solution = question.findtext("generalfeedback/text")
        questions.append(Question([_cloze(*parts) for parts in fields], stem, solution, image))
    return questions


def _cloze(weight, kind, body):
    answers = []
    for answer in re.split(f"{_END}~", body):
        assert not re.search(f"{_END}#", answer), "this would start feedback"
        mark, percent, text = re.fullmatch(r"(=|%(-?\d+)%)?(.+)", answer).groups()
        shown = html.unescape(html.unescape(text).replace("\\#", "#"))
        answers.append((shown, mark == "=" or int(percent or 0) / 100))
    if kind == "NUMERICAL":
        key, tolerance = map(float, answers[0][0].split(":"))
        return Input("number", int(weight), key=key, tolerance=tolerance)
    assert len(answers) >= 2, "Moodle refuses a shorter list"
    if kind == "MULTICHOICE":
        return Input("pick", int(weight), distinct(answers))
    total = sum(credit for _, credit in answers if credit > 0)
    return Input("boxes", int(weight), distinct((t, c / total if c > 0 else c) for t, c in answers))


class _Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self.in_answer = [], False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.in_answer = tag == "pl-answer"
        if "answers-name" in attributes:
            self.found.append((tag, attributes, []))
        elif self.in_answer:
            self.found[-1][2].append(["", attributes["correct"] == "true"])

    def handle_endtag(self, tag):
        self.in_answer = False

    def handle_data(self, data):
        if self.in_answer:
            self.found[-1][2][-1][0] += data


def read_prairielearn(files):
    (zone,) = json.loads(files["zones.json"])["zones"]
    questions = []
    for alternative in zone["questions"][0]["alternatives"]:
        folder = f"questions/{alternative['id']}"
        assert {"uuid", "type", "title", "topic"} <= json.loads(files[f"{folder}/info.json"]).keys()
        page = files[f"{folder}/question.html"].decode()
        assert "{{" not in page
        elements = _Elements(page).found
        assert len({attributes["answers-name"] for _, attributes, _ in elements}) == len(elements)
        stem, _, solution = page.partition("<pl-answer-panel>")
        image = files[f"{folder}/clientFilesQuestion/figure.png"] if "<pl-figure" in stem else None
        questions.append(Question([_element(*found) for found in elements], stem, solution, image))
    return questions


_ALWAYS = "answers-name weight allow-blank "
_ATTRIBUTES = {  # of those in each element's documentation, since it refuses any other
    "pl-number-input": _ALWAYS + "correct-answer atol rtol blank-value aria-label size "
    "placeholder show-help-text",
    "pl-multiple-choice": _ALWAYS + "order hide-letter-keys display aria-label",
    "pl-checkbox": _ALWAYS + "order hide-letter-keys display hide-help-text partial-credit",
}


def _element(tag, attributes, answers):
    assert attributes.keys() <= set(_ATTRIBUTES[tag].split())
    assert attributes["allow-blank"] == "true", "one gap would leave the whole question ungraded"
    weight = int(attributes["weight"])
    if tag == "pl-number-input":
        assert attributes["blank-value"] == "", "a gap would count as 0"
        key = float(attributes["correct-answer"])
        tolerance = float(attributes["atol"]) + float(attributes.get("rtol", 0.01)) * abs(key)
        return Input("number", weight, key=key, tolerance=tolerance)
    if tag == "pl-multiple-choice":
        return Input("pick", weight, distinct(answers))
    share = 1 / sum(right for _, right in answers)
    options = distinct((text, share if right else -share) for text, right in answers)
    return Input("boxes", weight, options, all_or_nothing=attributes["partial-credit"] == "off")
