"""The page: one file, with a tab for each scene."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from problem_bank.figures import ASSETS
from problem_bank.figures.player_assets import PAGE_STYLE

from .scene import Scene

_STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
_SCRIPT = """
function showTab() {
  const tabs = [...document.querySelectorAll("nav a")];
  const chosen = Math.max(tabs.findIndex((tab) => tab.hash === location.hash), 0);
  tabs.forEach((tab, i) => tab.setAttribute("aria-current", i === chosen));
  document.querySelectorAll("main > section").forEach((scene, i) => scene.hidden = i !== chosen);
}
addEventListener("hashchange", showTab);
showTab();
"""


def watch_page(title: str, drawn: Sequence[tuple[Scene, Mapping[str, str]]]) -> str:
    """Lay out each scene with its outcome, which has either HTML as `result` or a `message`."""
    styles = "".join(dict.fromkeys(scene.style for scene, _ in drawn))
    tabs = "".join(
        f'<a href="#{number}">{escape(scene.title)}</a>'
        for number, (scene, _) in enumerate(drawn, 1)
    )
    sections = "".join(f"<section>{_content(outcome)}</section>" for _, outcome in drawn)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>{ASSETS}'
        f"<style>{PAGE_STYLE}{_STYLE}{styles}</style></head><body>"
        f"<header><h1>{escape(title)}</h1><nav>{tabs}</nav></header>"
        f"<main>{sections}</main><script>{_SCRIPT}</script></body></html>\n"
    )


def _content(outcome: Mapping[str, str]) -> str:
    if "result" in outcome:
        return outcome["result"]
    first, _, rest = map(escape, outcome["message"].partition("\n"))
    return (
        f'<div class="message" role="alert"><p>{first}</p>{f"<pre>{rest}</pre>" * bool(rest)}'
        "<p>When you have saved a change, run <code>python watch.py</code> again.</p></div>"
    )
