"""The heuristics against true distances, found by other means."""

from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import search

boards = st.sampled_from([1, 2, 3, 4]).flatmap(
    lambda width: st.tuples(st.just(width), *[st.permutations(range(width * width)).map(tuple)] * 2)
)


@given(boards)
def test_tile_heuristics_are_the_costs_of_the_relaxed_puzzles(case):
    width, state, goal = case
    grid = nx.grid_2d_graph(width, width)
    here, home = (dict(zip(board, sorted(grid), strict=True)) for board in (state, goal))
    slides = [nx.shortest_path_length(grid, here[tile], home[tile]) for tile in state if tile]
    assert search.manhattan_distance(state, goal) == sum(slides)
    assert search.misplaced_tiles(state, goal) == len(slides) - slides.count(0)


@given(boards)
def test_a_move_swaps_the_blank_with_a_neighbour_and_changes_manhattan_distance_by_one(case):
    width, state, goal = case
    puzzle = search.SlidingPuzzle(state, goal)
    children = [puzzle.result(state, action) for action in puzzle.actions(state)]
    beside = nx.grid_2d_graph(width, width)[divmod(state.index(0), width)]
    assert sorted(divmod(child.index(0), width) for child in children) == sorted(beside)
    for child in children:
        change = search.manhattan_distance(child, goal) - search.manhattan_distance(state, goal)
        assert abs(change) == 1


@pytest.mark.parametrize("board", [(0, 1, 2), (1, 1, 2, 3), (1, 2, 3, 4)])
def test_a_malformed_board_is_refused(board):
    with pytest.raises(ValueError, match="square"):
        search.SlidingPuzzle(board)


@given(st.permutations(sorted(nx.grid_2d_graph(5, 4))), st.integers(0, 5), st.integers(0, 6))
def test_the_banana_heuristic_never_overestimates(cells, count, walls):
    lawn = nx.grid_2d_graph(5, 4).subgraph(cells[: len(cells) - walls])
    steps = dict(nx.all_pairs_shortest_path_length(lawn))
    monkey = cells[0]
    bananas = frozenset(cell for cell in cells[1 : 1 + count] if cell in steps[monkey])
    truth = min(
        sum(steps[a][b] for a, b in pairwise((monkey, *order))) for order in permutations(bananas)
    )
    assert len(bananas) <= search.banana_heuristic((monkey, bananas)) <= truth

    marks = dict.fromkeys(lawn, ".") | dict.fromkeys(bananas, "b") | {monkey: "M"}
    run = search.BananaRun(["".join(marks.get((x, y), "#") for x in range(5)) for y in range(4)])
    assert len(search.astar_search(run, search.banana_heuristic)) == truth
