import pytest

from reference.search import algorithms, watch


@pytest.mark.parametrize("scene", ["map", "maze", "puzzle", "garden"])
@pytest.mark.parametrize("name", ["bfs", "greedy", "astar"])
def test_each_scene_is_drawn_in_ascii(capsys, scene, name):
    watch.main([scene, name])
    drawn = capsys.readouterr().out
    assert drawn.isascii()
    assert "and reaches the goal" in drawn


def test_the_map_shows_every_city_and_marks_those_expanded(capsys):
    watch.main(["map"])
    picture = capsys.readouterr().out.split("* is the path")[0]
    assert all(city in picture for city in watch.ROMANIA)
    assert "[Fagaras]" in picture and "[Zerind]" not in picture


def test_a_stub_gets_a_friendly_line(capsys, monkeypatch):
    def astar_search(problem, h):
        raise NotImplementedError

    monkeypatch.setattr(algorithms, "astar_search", astar_search)
    watch.main(["maze"])
    assert capsys.readouterr().out.endswith("astar_search, then try again.\n")


@pytest.mark.parametrize(
    ("answer", "message"), [(None, "there is a solution"), (["Arad"], "cannot be taken")]
)
def test_a_wrong_answer_is_explained(monkeypatch, answer, message):
    monkeypatch.setattr(algorithms, "astar_search", lambda problem, h: answer)
    with pytest.raises(SystemExit, match=message):
        watch.main(["map"])


def test_a_runaway_search_is_stopped(monkeypatch):
    monkeypatch.setattr(watch, "MOST_CALLS", 1000)
    with pytest.raises(SystemExit, match="Stopped after 1,000"):
        watch.main(["maze", "ids"])
