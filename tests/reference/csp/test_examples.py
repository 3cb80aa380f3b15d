"""Reading a typed Sudoku."""

from hypothesis import given
from hypothesis import strategies as st

from reference.csp import sudoku_grid

MARKS = st.sampled_from(".01234" * 20 + "59x²٣ |")


@given(st.text() | st.sampled_from([15, 16, 17, 81]).flatmap(lambda n: st.tuples(*[MARKS] * n)))
def test_any_text_gives_a_grid_or_says_what_is_wrong(marks):
    try:
        grid = sudoku_grid("".join(marks))
    except ValueError as error:
        assert str(error).startswith(("A Sudoku has", "A cell holds"))
    else:
        assert len(grid) in (4, 9)
        assert all(len(row) == len(grid) and max(row) <= len(grid) for row in grid)
