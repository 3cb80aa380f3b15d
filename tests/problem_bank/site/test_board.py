import re

import pytest

from problem_bank.figures.shapes import collide
from problem_bank.site.board import board_html
from tests.problem_bank.site.browsing import BANK, sets_of

pytestmark = pytest.mark.xdist_group("site")

SLOT = re.compile(r'data-slot="(\d+)" style="left:(.*?)%;top:(.*?)%;width:(.*?)%;height:(.*?)%"')


def slots(problem):
    """Each answer box in the figure's pixels, less its border, by its field's place."""
    for place, *shares in SLOT.findall(board_html(problem)):
        sizes = [problem.figure.width, problem.figure.height] * 2
        x, y, width, height = (float(s) * size / 100 for s, size in zip(shares, sizes, strict=True))
        across, down = width / 2 - 2, height / 2 - 2
        yield int(place), (x - across, y - down, x + across, y + down)


@pytest.mark.parametrize("name", BANK.names())
def test_just_the_fields_with_a_place_get_a_box_and_no_box_hides_text(name):
    for problem in (problem for found in sets_of(name) for problem in found.problems):
        boxes = dict(slots(problem))
        assert list(boxes) == [place for place, cell in enumerate(problem.fields) if cell.at]
        for box in boxes.values():
            written = [shape for shape in problem.figure.shapes if getattr(shape, "text", "")]
            assert [shape.id for shape in written if collide(box, shape.box())] == []
