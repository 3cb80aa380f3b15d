"""Writing the site's files.

Data goes in scripts, since a page opened from a folder may not fetch JSON.
"""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..errors import BankError
from ..figures import trace_player
from ..figures.player_assets import SCRIPT, STYLE
from ..notation import with_powers
from ..page import blocks_html, key_grid
from ..pools import is_practice
from ..problem import Problem
from .board import board_html
from .choosing import ProblemSet
from .form import form_html
from .keys import field_keys

TOPICS = {"mdp": "MDPs", "csp": "CSPs"}  # any other is capitalised
STAMP = '<meta name="generator" content="arad site">'
DATA_FILE = re.compile(r"[a-z0-9-]*\.[0-9a-f]{12}\.js")


def write_site(sets: Iterable[ProblemSet], out: Path, title: str) -> int:
    """Write the site, in place of any that is in `out`, and return how many problems it has."""
    _check_folder(out)
    texts: dict[str, str] = {}
    kinds: dict[str, dict[str, Any]] = {}
    published: set[str] = set()
    for kind, level, problems in sets:
        if not all(map(is_practice, problems)):
            raise BankError(f"A {kind.name} problem is kept for exams, so it cannot be published.")
        script = f"aradLoaded({_packed(list(map(problem_data, problems)))});\n"
        name = _data_name(f"{kind.name}-{level}", script)
        texts[name] = script
        topic = TOPICS.get(kind.topic, kind.topic[:1].upper() + kind.topic[1:])
        entry = {"name": kind.name, "title": kind.title, "topic": topic, "sets": []}
        listed = {"level": level, "file": name, "ids": [p.fingerprint() for p in problems]}
        kinds.setdefault(kind.name, entry)["sets"].append(listed)
        published.update(listed["ids"])
    if not published:
        raise BankError("There are no practice problems to publish.")
    catalogue = {"format": 1, "title": title, "kinds": list(kinds.values())}
    texts["catalogue.js"] = f"const CATALOGUE = {_packed(catalogue)};\n"
    _replace(out, _shell(title) | texts)
    return len(published)


def problem_data(problem: Problem) -> dict[str, Any]:
    """Return all that the browser needs for a problem. Every text in the HTML is escaped."""
    traces = [trace for trace in problem.traces if trace.frames]
    steps = trace_player(traces, problem.figure, assets=False) if traces else ""
    answers = f"<h2>Answers</h2>{blocks_html([key_grid(problem)])}"
    return {
        "id": problem.fingerprint(),
        "title": problem.title,
        "name": _in_words(problem.name),
        "statement": with_powers(blocks_html(problem.statement)),
        "board": board_html(problem),
        "form": with_powers(form_html(problem)),
        "solution": steps + with_powers(blocks_html(problem.solution) + answers),
        "fields": field_keys(problem),
        "misconceptions": list(problem.misconceptions.items()),
    }


def _in_words(name: str) -> str:
    """Turn a problem's name into a heading: "glass-boxes" gives "Glass boxes"."""
    return name[:1].upper() + re.sub(r"[-_]", " ", name[1:])


def _packed(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _data_name(label: str, script: str) -> str:
    """Name a file by its content, so that a browser never uses an old copy from its cache."""
    slug = re.sub(r"[^a-z0-9]+", "-", label.lower())[:80]
    return f"data/{slug}.{sha256(script.encode()).hexdigest()[:12]}.js"


def _shell(title: str) -> dict[str, str]:
    static = (files(__package__) / "static").iterdir()
    texts = {file.name: file.read_text(encoding="utf-8") for file in static}
    texts["index.html"] = texts["index.html"].replace("{title}", escape(title))
    return texts | {"player.js": SCRIPT, "player.css": STYLE}


def _check_folder(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise BankError(f"{out} is a file. Give --out a folder.")
    index = out / "index.html"
    ours = index.is_file() and STAMP.encode() in index.read_bytes()
    if not ours and any(out.glob("[!.]*")):
        raise BankError(f"{out} holds other files, which would be published. Give an empty folder.")


def _replace(out: Path, texts: dict[str, str]) -> None:
    (out / "data").mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (out / name).write_text(text, encoding="utf-8", errors="replace")
    for old in (out / "data").iterdir():
        if DATA_FILE.fullmatch(old.name) and f"data/{old.name}" not in texts:
            old.unlink()
