"""The step player: HTML that steps or plays through frames, with no outside files."""

import json
from collections.abc import Sequence
from html import escape
from zlib import crc32

from .frames import Frame, Trace
from .panel import panel_html
from .player_assets import ASSETS, PAGE_STYLE
from .shapes import Figure

MOVES = {"first": "First", "back": "← Back", "next": "Next →", "last": "Last"}
SPEEDS = {"0.25": "¼×", "0.5": "½×", "1": "1×", "2": "2×", "4": "4×"}


def player(
    frames: Sequence[Frame], figure: Figure | None = None, *, title: str = "Steps", start: int = 0
) -> str:
    """Return self-contained HTML that opens at `frames[start]`. A page may hold several players."""
    return trace_player([Trace(title, tuple(frames))], figure, start=start)


def trace_player(
    traces: Sequence[Trace],
    figure: Figure | None = None,
    *,
    start: int = 0,
    together: bool = False,
    autoplay: bool = False,
    pace: float = 0,
    assets: bool = True,
) -> str:
    """Return a player with a tab for each trace. It opens at the step `start` of the first.

    With `together`, the traces stand side by side and move as one, and a shorter one waits at its
    end. With `autoplay`, it plays once it is in sight. `pace` is in steps a second, and by default
    suits the trace's length. With `assets=False`, the page must hold `ASSETS` once.
    """
    if empty := [trace.title for trace in traces if not trace.frames]:
        raise ValueError(f"The trace {empty[0]!r} has no frames.")
    shown = len(traces) if together else 1
    count = max(len(trace.frames) for trace in traces[:shown])
    start = min(start, count - 1) % count
    panels = "".join(
        panel_html(
            trace,
            trace.figure or figure,
            min(start, len(trace.frames) - 1) if i < shown else 0,
            hidden=i >= shown,
            titled=together,
        )
        for i, trace in enumerate(traces)
    )
    name = escape(", ".join(trace.title for trace in traces))
    options = " data-autoplay" * autoplay + (f' data-pace="{pace:g}"' if pace else "")
    return (
        f'{ASSETS * assets}<div class="arad-player" role="group" tabindex="0"{options}'
        f' data-key="{crc32(panels.encode(errors="replace")):x}"'
        f' aria-label="{name}: the arrow keys step">'
        f"{_modes(traces) if len(traces) > shown else ''}{_controls(start, count)}"
        f'<div class="ap-panels{" ap-together" * together}">{panels}</div></div>'
    )


def player_page(title: str, body: str) -> str:
    """Return a whole page around the HTML `body`. A player at its top fits the first screen."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{PAGE_STYLE}</style></head>"
        f"<body><main><h1>{escape(title)}</h1>{body}</main></body></html>\n"
    )


def _modes(traces: Sequence[Trace]) -> str:
    buttons = "".join(
        f'<button type="button" data-mode="{i}" aria-pressed="{json.dumps(i == 0)}">'
        f"{escape(trace.title)}</button>"
        for i, trace in enumerate(traces)
    )
    return f'<div class="ap-modes" role="group" aria-label="Mode">{buttons}</div>'


def _controls(start: int, count: int) -> str:
    moves = "".join(
        f'<button type="button" data-move="{move}">{text}</button>' for move, text in MOVES.items()
    )
    speeds = "".join(
        f'<option value="{speed}"{" selected" * (speed == "1")}>{text}</option>'
        for speed, text in SPEEDS.items()
    )
    return (
        f'<div class="ap-controls">{moves}<button type="button" class="ap-play">Play</button>'
        f'<select class="ap-speed" aria-label="Speed">{speeds}</select>'
        f'<input class="ap-slider" type="range" aria-label="Step" max="{count - 1}" '
        f'value="{start}" autocomplete="off">'
        f'<span class="ap-count">Step {start + 1} of {count}</span>'
        '<button type="button" class="ap-screen">Full screen</button></div>'
    )
