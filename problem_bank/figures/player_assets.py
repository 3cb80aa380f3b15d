"""The player's style and script."""

from pathlib import Path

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

STYLE = _MARKS + Path(__file__).with_name("player.css").read_text("utf-8")
SCRIPT = Path(__file__).with_name("player.js").read_text("utf-8")
ASSETS = f"<style>{STYLE}</style><script>{SCRIPT}</script>"

# The text grows with the screen. Prose keeps to a column, and a player takes the whole width.
PAGE_STYLE = """
html{font-size:max(16px,min(1.25vw,2.2vh))}
body{font:1rem/1.5 system-ui,sans-serif;color:#111;background:#fff;margin:0}
main{padding:.5rem .75rem 2rem;--ap-around:3.2rem}
main>:not(.arad-player){max-width:min(56rem,100%);margin-inline:auto}
main>svg{display:block}
h1{font-size:1.35rem;line-height:2rem;margin:0}
main>h1:has(~.arad-player){max-width:none}
main>.arad-player{margin-top:.3rem}
svg{max-width:100%;height:auto}
table{border-collapse:collapse;margin:.6rem 0}
th,td{border:1px solid #bbb;padding:.2rem .6rem;text-align:left}
summary{cursor:pointer;font-weight:600}
"""
