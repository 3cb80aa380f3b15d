"""The player's style and script."""

from .svg import LOOKS

_MARKS = "".join(
    f"{group}{{opacity:{look.opacity}}}"
    f"{group} .body{{fill:{look.fill}}}"
    f"{group} :is(.body,.line){{stroke:{look.stroke};stroke-width:{look.width};"
    f"stroke-dasharray:{look.dashes};stroke-opacity:1}}"
    f"{group} .tip{{fill:{look.stroke}}}"
    f"{group} .ring{{stroke:{look.ink}}}"
    f"{group}.node text{{fill:{look.ink}}}"
    for mark, look in LOOKS.items()
    for group in [f".arad-player [data-mark={mark}]"]
)

STYLE = (
    _MARKS
    + """
.arad-player [data-mark=plain] .body.bare{stroke-opacity:0}
.arad-player .label[data-mark=active] text{font-weight:bold}
.arad-player{border:1px solid #bbb;border-radius:8px;padding:.6rem;margin:1rem 0;
  background:#fff;color:#111}
.arad-player .ap-panel{padding:.3rem}
.arad-player .ap-figure svg{display:block;margin:auto;max-width:100%;height:auto}
.arad-player .ap-row{display:flex;flex-wrap:wrap;gap:.4rem;align-items:center;margin:.3rem 0}
.arad-player .ap-legend{font-size:.85em;gap:0 .8rem}
.arad-player .ap-legend span{display:inline-flex;align-items:center}
.arad-player button{font:inherit;min-height:2.5rem;padding:0 .8rem;border:1px solid #555;
  border-radius:6px;background:#f4f4f4;color:#111;cursor:pointer}
.arad-player button[aria-pressed=true]{background:#222;color:#fff}
.arad-player button[aria-disabled=true]{color:#6b6b6b;border-color:#ccc;cursor:default}
.arad-player :focus-visible{outline:3px solid #0b4f9e;outline-offset:1px}
.arad-player .ap-why{min-height:3em;margin:.6rem 0}
.arad-player .ap-state{display:grid;grid-template-columns:auto 1fr;gap:.15rem .8rem;margin:0}
.arad-player dt{font-weight:600}
.arad-player dd{margin:0;overflow-wrap:anywhere;white-space:pre-wrap}
"""
)

PAGE_STYLE = """
body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;margin:0}
main{max-width:56rem;margin:auto;padding:1rem}
svg{max-width:100%;height:auto}
table{border-collapse:collapse;margin:.6rem 0}
th,td{border:1px solid #bbb;padding:.2rem .6rem;text-align:left}
summary{cursor:pointer;font-weight:600}
"""

# The listeners sit on the document, so one copy serves every player, even one added later.
SCRIPT = """
(() => {
  if (window.aradPlayer) return;
  window.aradPlayer = true;
  const KEYS = {ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last"};
  const element = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});
  const lookUp = (table, id, otherwise) => Object.hasOwn(table, id) ? table[id] : otherwise;

  function move(panel, way) {
    const {base, frames} = panel.trace ??= JSON.parse(panel.querySelector("script").textContent);
    const now = Number(panel.dataset.step), last = frames.length - 1;
    const step = {first: 0, back: Math.max(now - 1, 0), next: Math.min(now + 1, last), last}[way];
    const [why, state, marks, texts] = frames[step];
    panel.dataset.step = step;
    panel.querySelector(".ap-count").textContent = `Step ${step + 1} of ${last + 1}`;
    panel.querySelector(".ap-why").textContent = why;
    panel.querySelector(".ap-state").replaceChildren(
      ...state.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
    panel.querySelectorAll(".ap-figure [data-id]").forEach((shape, i) => {
      shape.dataset.mark = lookUp(marks, shape.dataset.id, base[i][0]);
      const text = shape.querySelector("text");
      if (text) text.textContent = lookUp(texts, shape.dataset.id, base[i][1]);
    });
    panel.querySelectorAll("[data-move]").forEach((button, i) =>
      button.setAttribute("aria-disabled", step === (i < 2 ? 0 : last)));
  }

  document.addEventListener("click", ({target}) => {
    const button = target.closest(".arad-player button");
    if (!button) return;
    if (button.dataset.move) return move(button.closest(".ap-panel"), button.dataset.move);
    const player = button.closest(".arad-player");
    player.querySelectorAll("[data-mode]").forEach((mode, i) => {
      mode.setAttribute("aria-pressed", mode === button);
      player.querySelectorAll(".ap-panel")[i].hidden = mode !== button;
    });
  });

  document.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    const players = document.querySelectorAll(".arad-player");
    const alone = players.length === 1 && event.target === document.body;
    const player = alone ? players[0] : event.target.closest(".arad-player");
    if (!player) return;
    event.preventDefault();
    move(player.querySelector(".ap-panel:not([hidden])"), KEYS[event.key]);
  });
})();
"""
