import pytest

from reference.csp import backtracking, modelling, watch


@pytest.mark.parametrize("scene", ["sudoku", "map", "shifts", "queens"])
@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_each_scene_is_solved_and_drawn_in_ascii(capsys, scene, flags):
    watch.main([scene, *flags])
    drawn = capsys.readouterr().out
    assert drawn.isascii() and "meets every constraint" in drawn and "?" not in drawn


def test_a_typed_sudoku(capsys):
    watch.main(["sudoku", "1234", "3412", "2143", "432."])
    assert "| 4 3 | 2 . |     | 4 3 | 2 1 |" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        watch.main(["sudoku", "1234"])
    assert "16 or 81 cells" in capsys.readouterr().err


def test_a_stub_gets_a_friendly_line(capsys, monkeypatch):
    class Sudoku:
        def __init__(self, grid):
            raise NotImplementedError

    monkeypatch.setattr(modelling, "Sudoku", Sudoku)
    watch.main(["sudoku"])
    assert capsys.readouterr().out.endswith("Sudoku.__init__, then try again.\n")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "found no solution"),
        ({}, "WA has no value"),
        (dict.fromkeys(watch.AUSTRALIA, "pink"), "outside its domain"),
        (dict.fromkeys(watch.AUSTRALIA, "red"), "WA = red conflicts with NT = red"),
    ],
)
def test_a_wrong_answer_is_explained(capsys, monkeypatch, answer, message):
    monkeypatch.setattr(backtracking, "forward_checking_search", lambda csp: answer)
    watch.main(["map"])
    assert message in capsys.readouterr().out
