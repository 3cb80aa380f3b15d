"""PrairieLearn questions: a folder for each variant, and the zones that draw one of each family."""

import json
import re
import uuid
from collections.abc import Sequence

from ..problem import Problem
from .images import picture_files, png
from .inputs import Blank, Entry, Pick, blanks
from .stem import Stem, as_text, essay_of, title

_NAMESPACE = uuid.UUID("6f0a4d0e-6c1b-4b53-9d57-0a7ad0a7ad00")
_FILES = "{{options.client_files_question_url}}"
_EDITOR = '<pl-rich-text-editor file-name="answer.html" allow-blank="true"></pl-rich-text-editor>'


def prairielearn_files(families: Sequence[Sequence[Problem]], name: str = "") -> dict[str, bytes]:
    """Return the files to write, by their paths within a course's repository."""
    files: dict[str, bytes] = {}
    drawn = []
    for family in families:
        questions = {_question_id(problem): problem for problem in family}
        for qid, problem in questions.items():
            own = _files(qid, problem)
            files |= {f"questions/{qid}/{file}": data for file, data in own.items()}
        alternatives = [{"id": qid} for qid in questions]
        drawn.append(
            {"numberChoose": 1, "points": round(family[0].points, 6), "alternatives": alternatives}
        )
    zone = {"title": name, "questions": drawn} if name else {"questions": drawn}
    return files | {"zones.json": _json({"zones": [zone]})}


def _question_id(problem: Problem) -> str:
    kind = re.sub(r"[^A-Za-z0-9_-]", "-", problem.kind)
    return f"{kind}/{problem.fingerprint()}"


def _json(value: object) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


def _files(qid: str, problem: Problem) -> dict[str, bytes]:
    info = {
        "uuid": str(uuid.uuid5(_NAMESPACE, qid)),
        "type": "v3",
        "title": problem.title,  # students see it, so it does not give the seed
        "topic": problem.topic,
        "singleVariant": True,
        "comment": title(problem),
    }
    if essay_of(problem):
        info["gradingMethod"] = "Manual"
    files, image = {"info.json": _json(info)}, ""
    if figure := problem.figure:
        files["clientFilesQuestion/figure.png"] = png(figure)
        shown = f'width="{figure.width}px" alt="{as_text(figure.alt)}"'
        image = f'<pl-figure file-name="figure.png" {shown}></pl-figure>'
    inputs, stem = blanks(problem), Stem(problem, _FILES)
    page = [
        f"<pl-question-panel>{stem.statement(inputs, image)}</pl-question-panel>",
        stem.parts(lambda c: _element(inputs[c.id], c.prompt) if c.id in inputs else _EDITOR),
        f"<pl-answer-panel>{stem.solution()}</pl-answer-panel>",
    ]
    html = "\n".join(page) + "\n"
    files |= {f"clientFilesQuestion/{n}": data for n, data in picture_files(problem, html).items()}
    return files | {"question.html": html.encode(errors="replace")}


def _element(blank: Blank, prompt: str) -> str:
    """Return an input that may be left blank. Otherwise one blank would stop all grading."""
    asked, label = blank.input, f'aria-label="{as_text(prompt)}"'
    common = f'answers-name="{blank.name}" weight="{blank.weight}" allow-blank="true"'
    if isinstance(asked, Entry):
        # A blank would count as 0, and the usual hints show the tolerance, which hints at the key.
        key = f'correct-answer="{asked.value}" atol="{asked.tolerance}" rtol="0" blank-value=""'
        look = 'size="10" placeholder="number" show-help-text="false"'
        return f"<pl-number-input {common} {key} {look} {label}></pl-number-input>"
    answers = "".join(
        f'<pl-answer correct="{json.dumps(option.right)}">{as_text(option.text)}</pl-answer>'
        for option in asked.options
    )
    common += ' order="fixed" hide-letter-keys="true"'
    if isinstance(asked, Pick):
        common += f' display="dropdown" {label}'
        return f"<pl-multiple-choice {common}>{answers}</pl-multiple-choice>"
    # A wrong tick cancels a right one, so where most boxes are right, ticking all would pay.
    right = sum(option.right for option in asked.options)
    credit = "net-correct" if right <= asked.rivals else "off"
    common += f' display="inline" hide-help-text="true" partial-credit="{credit}"'
    return f"<pl-checkbox {common}>{answers}</pl-checkbox>"
