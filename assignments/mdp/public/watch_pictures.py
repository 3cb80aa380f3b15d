"""The frozen lake, as a figure."""

from problem_bank.figures import Figure, Label, Node, Picture, Shape, fit
from reference.mdp.lake import LAKE, Cell

ARROWS = {"N": "↑", "E": "→", "S": "↓", "W": "←"}
SIZE = 110
SCENERY = {
    "#": '<path d="M-44 36l8-44l24-28l34 8l22 36l-4 28z" fill="#7b8494"/>'
    '<path d="M-36-8l24-28l34 8l11 18l-20-4l-14 10l-14-8z" fill="#fff"/>',
    "O": '<path d="M-44-8l16-26l26-8l30 10l16 24l-4 28l-24 20l-34-2l-22-20z" fill="#12386b"/>'
    '<path d="M-24-6q8-8 16 0t16 0t16 0M-24 14q8-8 16 0t16 0t16 0" fill="none" stroke="#6fa8dc" '
    'stroke-width="3" stroke-linecap="round"/>',
    "G": '<path d="M-12 14v-54" stroke="#14213d" stroke-width="4" stroke-linecap="round"/>'
    '<path d="M-10-40l36 13l-36 13z" fill="#d6204e"/>',
    "S": '<text x="-48" y="-36" font-size="16" font-weight="bold" fill="#14213d">Start</text>',
}
PENGUIN = (
    '<g transform="translate(0 -12)"><g fill="#f77f00"><ellipse cx="-10" cy="33" rx="9" ry="4"/>'
    '<ellipse cx="10" cy="33" rx="9" ry="4"/></g><g fill="#14213d" stroke="#fff">'
    '<path d="M0-36q19 0 20 24q14 16 11 28l-8-6q-2 22-23 22t-23-22l-8 6q-3-12 11-28q1-24 20-24z"/>'
    '</g><g fill="#fff"><ellipse cy="10" rx="16" ry="20"/><circle cx="-7" cy="-17" r="8"/>'
    '<circle cx="7" cy="-17" r="8"/></g><circle cx="-6" cy="-18" r="2.5"/>'
    '<circle cx="6" cy="-18" r="2.5"/><path d="M-6-12h12l-6 8z" fill="#f77f00"/></g>'
)


def name_of(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def lake_figure() -> Figure:
    """Draw the lake. Every square has a walker, and the style sheet shows only the active one."""
    shapes: list[Shape] = []
    for row, marks in enumerate(LAKE):
        for column, mark in enumerate(marks):
            name, x, y = name_of((column, row)), column * SIZE, row * SIZE
            shapes += [
                Node(name, x, y, "", "square", SIZE),
                Picture("", x, y, art=SCENERY.get(mark, "")),
                Label(f"value {name}", x, y + 35, size=22),
                Label(f"arrow {name}", x, y - 14, size=48),
                Picture(f"walker {name}", x, y, art=PENGUIN),
            ]
    return fit(shapes, "A frozen lake with rocks and holes, between the start and a flag.")
