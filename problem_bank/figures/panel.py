"""One trace as HTML: its figure, and the reason, the state and the table of the current step."""

from dataclasses import replace
from html import escape

from .frames import Frame, Trace
from .packing import pack
from .shapes import NODE_FONT, Edge, Figure, Label, Mark, Node, fit
from .svg import to_svg

SMALLEST_TEXT = 10  # pixels; a figure scrolls before its text gets smaller
# The room on a screen of 1280 by 720, from which the proportions on any screen are chosen.
WIDTH, HEIGHT, HEIGHT_ABOVE_WORDS = 1220, 590, 420


def panel_html(
    trace: Trace, figure: Figure | None, step: int, *, hidden: bool = False, titled: bool = False
) -> str:
    """Return the trace at `step` as HTML. With `titled`, it can stand beside another panel."""
    cells = [f"table.{number}" for number in range(sum(len(row) - 1 for row in trace.table[1:]))]
    frames = _with_table_marks(trace.frames, cells) if cells else trace.frames
    lines = [f"code.{row}" for row in range(len(trace.code))]
    if lines:
        frames = tuple(replace(f, marks=f.marks | {f"code.{f.line}": "active"}) for f in frames)
    frame = frames[step]
    state = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in frame.state.items())
    title = f'<p class="ap-title">{escape(trace.title)}</p>' * titled
    layout = _layout(trace, figure) if figure and not titled else 'class="ap-panel"'
    if lines:
        layout = f'class="ap-panel ap-coded{" ap-drawn" * bool(figure)}"'
    return (
        f'<div {layout} data-step="{step}"{" hidden" * hidden}>{title}'
        f'<script type="application/json">{pack(frames, figure, cells + lines)}</script>'
        f"{_code(trace, frame) if lines else ''}"
        f"{_figure(figure, trace, frame) if figure else ''}"
        f'<div class="ap-side" aria-live="polite"><p class="ap-why">{escape(frame.why)}</p>'
        f'<dl class="ap-state">{state}</dl>{_table(trace, frame)}{_legend(trace)}</div></div>'
    )


def _layout(trace: Trace, figure: Figure) -> str:
    """Put the words in the width that the figure leaves, or below a figure that needs it all."""
    spare = 1 - figure.width * min(HEIGHT / figure.height, 1.6) / WIDTH
    share = min(max(spare, 0.48 if trace.table else 0.26), 0.55)
    beside = min(WIDTH * (1 - share) / figure.width, HEIGHT / figure.height)
    below = min(WIDTH / figure.width, HEIGHT_ABOVE_WORDS / figure.height)
    if beside < min(1.2, below / 1.1) and not trace.table:
        return 'class="ap-panel ap-below"'
    return f'class="ap-panel ap-beside" style="--ap-side:{share:.0%}"'


def _figure(figure: Figure, trace: Trace, frame: Frame) -> str:
    written = {name for step in trace.frames for name in step.texts}
    fonts = [
        shape.size if isinstance(shape, Label) else NODE_FONT
        for shape in figure.shapes
        if not isinstance(shape, Edge) and (shape.text or shape.id in written)
    ]
    least = min(1, SMALLEST_TEXT / min(fonts)) if fonts else 0
    size = f"--ap-w:{figure.width};--ap-h:{figure.height};--ap-least:{least:.2f}"
    return f'<div class="ap-figure" style="{size}">{to_svg(figure, frame)}</div>'


def _code(trace: Trace, frame: Frame) -> str:
    rows = (
        f'<div data-id="code.{row}" data-mark="{"active" if row == frame.line else "plain"}">'
        f"<span>{escape(number)}</span><code>{escape(text)}</code></div>"
        if number
        else f"<p>{escape(text)}</p>"
        for row, (number, text) in enumerate(trace.code)
    )
    return f'<div class="ap-code">{"".join(rows)}</div>'


def _with_table_marks(frames: tuple[Frame, ...], cells: list[str]) -> tuple[Frame, ...]:
    """Make each frame hide the table's cells that are not yet filled, and highlight the newest."""
    marked, before = [], 0
    for frame in frames:
        marks: dict[str, Mark] = dict.fromkeys(cells[frame.filled :], "hidden")
        marks.update(dict.fromkeys(cells[before : frame.filled], "active"))
        marked.append(replace(frame, marks=frame.marks | marks))
        before = frame.filled
    return tuple(marked)


def _table(trace: Trace, frame: Frame) -> str:
    if not trace.table:
        return ""
    columns, *rows = trace.table
    html = ["<tr>", *(f'<th scope="col">{escape(column)}</th>' for column in columns)]
    number = 0
    for heading, *texts in rows:
        html.append(f'</tr><tr><th scope="row">{escape(heading)}</th>')
        for text in texts:
            name, number = f"table.{number}", number + 1
            mark = frame.marks.get(name, "plain")
            html.append(f'<td data-id="{name}" data-mark="{mark}"><span>{escape(text)}</span></td>')
    return f'<div class="ap-sheet"><table class="ap-table">{"".join(html)}</tr></table></div>'


def _legend(trace: Trace) -> str:
    keys = "".join(
        f'<span><span aria-hidden="true">{to_svg(fit([Node("", 0, 0, size=16, mark=mark)], ""))}'
        f"</span>{escape(meaning)}</span>"
        for mark, meaning in trace.legend.items()
    )
    return f'<div class="ap-legend">{keys}</div>'
