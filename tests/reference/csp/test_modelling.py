"""The three models against their rules, and against published instances."""

from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.csp import (
    AUSTRALIA,
    AUSTRALIA_BORDERS,
    MapColouring,
    ShiftSchedule,
    Sudoku,
    backtracking_search,
    forward_checking_search,
    sudoku_grid,
)
from reference.csp.examples import SUDOKUS
from tests.reference.csp.datasets import colourings, sudokus


def solutions(csp, done=()):
    """Every solution, as a tuple of values."""
    if len(done) == len(csp.variables):
        return [done]
    x, earlier = csp.variables[len(done)], list(zip(csp.variables, done, strict=False))
    return [
        solution
        for a in csp.domains[x]
        if all(csp.allows(x, a, y, b) for y, b in earlier if y in csp.neighbors[x])
        for solution in solutions(csp, (*done, a))
    ]


def test_australia_has_18_colourings_in_three_colours_and_none_in_two():
    twice = AUSTRALIA_BORDERS + [(b, a) for a, b in AUSTRALIA_BORDERS]
    csp = MapColouring(AUSTRALIA, twice, "RGB")
    assert len(solutions(csp)) == 18
    assert (len(csp.neighbors["SA"]), csp.neighbors["T"]) == (5, [])
    assert backtracking_search(MapColouring(AUSTRALIA, AUSTRALIA_BORDERS, "RG")) is None


def test_there_are_288_small_sudokus_and_a_large_cell_has_20_neighbours():
    assert len(solutions(Sudoku([[0] * 4] * 4))) == 288
    assert {len(peers) for peers in Sudoku([[0] * 9] * 9).neighbors.values()} == {20}


def test_clashing_clues_have_no_solution():
    assert forward_checking_search(Sudoku(sudoku_grid("1... .1.. .... ...."))) is None


@pytest.mark.parametrize("name", SUDOKUS)
def test_a_bundled_sudoku_has_one_solution(name):
    grid = sudoku_grid(SUDOKUS[name])
    for cell, number in forward_checking_search(Sudoku(grid)).items():
        other = Sudoku(grid)
        other.domains[cell].remove(number)
        assert forward_checking_search(other) is None


@pytest.mark.parametrize(("text", "message"), [("123", "has 3"), ("5" + "." * 15, "not '5'")])
def test_a_mistyped_sudoku_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        sudoku_grid(text)


@given(
    st.lists(st.lists(st.integers(0, 4), unique=True, min_size=2), max_size=3), st.integers(1, 2)
)
def test_a_schedule_allows_exactly_the_legal_rotas(available, crew):
    rotas = {
        tuple(map(frozenset, crews))
        for crews in product(*(combinations(free, crew) for free in available))
        if not any(set(first) & set(second) for first, second in pairwise(crews))
    }
    assert rotas == {
        tuple(frozenset(people[i : i + crew]) for i in range(0, len(people), crew))
        for people in solutions(ShiftSchedule(available, crew))
    }


@pytest.mark.parametrize("name", ["easy50", "hardest"])
def test_published_sudokus(shared_data, name):
    for grid, solution in sudokus(shared_data, name):
        assert forward_checking_search(Sudoku(grid)) == solution


def test_published_graphs_take_their_chromatic_number_of_colours(shared_data):
    for vertices, edges, colours in colourings(shared_data).values():
        colour = forward_checking_search(MapColouring(vertices, edges, range(colours)))
        assert set(colour) == set(vertices) and set(colour.values()) == set(range(colours))
        assert all(colour[a] != colour[b] for a, b in edges)


@pytest.mark.parametrize("name", ["myciel3", "myciel4", "queen5_5", "1-FullIns_3"])
def test_one_colour_fewer_is_too_few(shared_data, name):
    vertices, edges, colours = colourings(shared_data)[name]
    assert forward_checking_search(MapColouring(vertices, edges, range(colours - 1))) is None
