import pytest

from reference.games import (
    TreeGame,
)


@pytest.mark.parametrize("tree", [[], [1, []], ["12"]])
def test_malformed_trees_are_refused(tree):
    with pytest.raises(ValueError, match="non-empty list"):
        TreeGame(tree)
