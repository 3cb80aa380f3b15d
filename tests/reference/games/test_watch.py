import io

import pytest

from reference.games import watch


@pytest.mark.parametrize("agent", watch.AGENTS)
def test_every_agent_finishes_a_game(agent, capsys):
    watch.main(["nim", "--self-play", "--agent", agent, "--playouts", "50", "--seed", "1"])
    assert capsys.readouterr().out.endswith(" won.\n")


def test_a_person_is_asked_again_after_a_bad_move(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("what\n\n1\n1\n2\n4\n"))
    watch.main(["tic-tac-toe"])
    out = capsys.readouterr().out
    assert out.count("The legal moves are") == 3
    assert out.endswith("The agent (MIN) won.\n")
    assert out.isascii()


def test_quitting(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    watch.main(["connect-four", "--second"])
    assert "X" in (out := capsys.readouterr().out) and out.endswith("abandoned.\n")


def test_an_unwritten_or_wrong_function_is_named(monkeypatch):
    def alpha_beta(game, state):
        raise NotImplementedError

    monkeypatch.setattr(watch, "alpha_beta", alpha_beta)
    with pytest.raises(SystemExit, match="Write alpha_beta first"):
        watch.main(["nim", "--second"])
    monkeypatch.setattr(watch, "alpha_beta", lambda game, state: (0, None))
    with pytest.raises(SystemExit, match="not a legal move"):
        watch.main(["nim", "--second"])


@pytest.mark.parametrize("arguments", ["chess --agent minimax", "nim --depth 0", "go"])
def test_hopeless_requests_are_refused(arguments, capsys):
    with pytest.raises(SystemExit):
        watch.main(arguments.split())
    assert "error:" in capsys.readouterr().err
