from autograder.services import packaging


def test_a_service_gets_the_extras_that_a_written_question_may_need(monkeypatch):
    lines = ["typer", "networkx; extra == 'graphml'", 'ziamath; extra == "own-questions"']
    monkeypatch.setattr(packaging, "requires", lambda name: [*lines, "numpy; extra == 'scan'"])
    files = packaging.arad_files(with_assignments=False, also_required=["chess"])
    assert files["requirements.txt"].split() == [b"typer", b"networkx", b"ziamath", b"chess"]
