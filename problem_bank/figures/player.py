"""The step player: HTML that steps through frames, by buttons or keys, with no outside files."""

import json
from collections.abc import Sequence
from html import escape

from .frames import Frame, Trace
from .player_assets import PAGE_STYLE, SCRIPT, STYLE
from .shapes import Edge, Figure, Node, fit
from .svg import to_svg

ASSETS = f"<style>{STYLE}</style><script>{SCRIPT}</script>"
MOVES = {"first": "First", "back": "← Back", "next": "Next →", "last": "Last"}


def player(
    frames: Sequence[Frame], figure: Figure | None = None, *, title: str = "Steps", start: int = 0
) -> str:
    """A self-contained HTML fragment that opens at `frames[start]`. A page may hold several."""
    return trace_player([Trace(title, tuple(frames))], figure, start=start)


def trace_player(
    traces: Sequence[Trace], figure: Figure | None = None, *, start: int = 0, assets: bool = True
) -> str:
    """A player with one mode for each trace.

    With `assets=False` the page must hold `ASSETS` once; the fragment can then be added by script.
    """
    buttons = "".join(
        f'<button type="button" data-mode="{i}" aria-pressed="{json.dumps(i == 0)}">'
        f"{escape(trace.title)}</button>"
        for i, trace in enumerate(traces)
    )
    modes = f'<div class="ap-row" role="group" aria-label="Mode">{buttons}</div>'
    panels = "".join(
        _panel(trace, trace.figure or figure, 0 if i else start, hidden=i > 0)
        for i, trace in enumerate(traces)
    )
    body = f'<div class="arad-player">{modes if len(traces) > 1 else ""}{panels}</div>'
    return (ASSETS if assets else "") + body


def player_page(title: str, body: str) -> str:
    """A whole page around `body`, which is HTML."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{PAGE_STYLE}</style></head>"
        f"<body><main><h1>{escape(title)}</h1>{body}</main></body></html>\n"
    )


def _panel(trace: Trace, figure: Figure | None, start: int, *, hidden: bool) -> str:
    if not trace.frames:
        raise ValueError(f"The trace {trace.title!r} has no frames.")
    count = len(trace.frames)
    start %= count
    frame = trace.frames[start]
    shapes = figure.shapes if figure else ()
    data = {
        "base": [[shape.mark, "" if isinstance(shape, Edge) else shape.text] for shape in
                 sorted(shapes, key=lambda shape: not isinstance(shape, Edge))],
        "frames": [[f.why, list(f.state.items()), f.marks, f.texts] for f in trace.frames],
    }  # fmt: skip
    stuck = {"first": start == 0, "back": start == 0}
    controls = "".join(
        f'<button type="button" data-move="{move}" '
        f'aria-disabled="{json.dumps(stuck.get(move, start == count - 1))}">{text}</button>'
        for move, text in MOVES.items()
    )
    state = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in frame.state.items())
    legend = "".join(
        f'<span><span aria-hidden="true">{to_svg(fit([Node("", 0, 0, size=16, mark=mark)], ""))}'
        f"</span>{escape(meaning)}</span>"
        for mark, meaning in trace.legend.items()
    )
    packed = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<div class="ap-panel" role="group" tabindex="0" data-step="{start}"'
        f' aria-label="{escape(trace.title)}: the arrow keys step"{" hidden" * hidden}>'
        f'<script type="application/json">{packed}</script>'
        f'<div class="ap-figure">{to_svg(figure, frame) if figure else ""}</div>'
        f'<div class="ap-row ap-legend">{legend}</div>'
        f'<div class="ap-row">{controls}<span class="ap-count">Step {start + 1} of {count}</span>'
        f'</div><div aria-live="polite"><p class="ap-why">{escape(frame.why)}</p>'
        f'<dl class="ap-state">{state}</dl></div></div>'
    )
