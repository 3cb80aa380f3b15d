import pytest

from reference.mdp import planning, watch


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("lake", "| hole |"),
        ("commute", "car: 33.00   <== best"),
        ("dice", "stay: -12.00   <== best"),
    ],
)
def test_each_scene_is_drawn_in_ascii(capsys, scene, expected):
    watch.main([scene])
    drawn = capsys.readouterr().out
    assert drawn.isascii() and expected in drawn


def test_a_stub_gets_a_friendly_line(capsys, monkeypatch):
    def best_policy(mdp, values):
        raise NotImplementedError

    monkeypatch.setattr(planning, "best_policy", best_policy)
    watch.main(["lake"])
    assert capsys.readouterr().out.endswith("best_policy, then try again.\n")


@pytest.mark.parametrize(("answer", "message"), [(None, "return a dict"), ({}, "lacks the state")])
def test_a_wrong_answer_is_explained(monkeypatch, answer, message):
    monkeypatch.setattr(planning, "value_iteration", lambda mdp, tolerance: answer)
    with pytest.raises(SystemExit, match=message):
        watch.main(["dice"])
