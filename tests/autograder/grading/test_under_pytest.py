"""`arad test`: an assignment's suites under real pytest."""

from tests.autograder.release.small import write_assignment

SHORT_ONLY = "def total(numbers):\n    return sum(numbers[:9])\n"
FORGOTTEN = "def total(n):\n    breakpoint(); import pdb; pdb.set_trace()\n    return sum(n)\n"


def test_the_reference_passes_both_suites(arad, tmp_path):
    assert "Total: 6.5 / 6.5" in arad("test", write_assignment(tmp_path)).stdout


def test_a_submission_is_confined_and_meets_the_hidden_suite(arad, tmp_path):
    folder, work = write_assignment(tmp_path), tmp_path / "work"
    work.mkdir()
    touch = f"open({str(tmp_path / 'touched')!r}, 'w')\n"
    (work / "answers.py").write_text(touch + SHORT_ONLY)
    (work / "conftest.py").write_text(touch)
    command = ["test", folder, "--submission", work, "-k", "total"]
    assert "A HIDDEN REMARK" in arad(*command, status=1, cwd=work).stdout
    assert "1 passed, 1 deselected" in arad(*command, "--public").stdout
    assert "--no-sandbox" in arad(*command, "--pdb", status=2).stderr
    assert "--submission" in arad("test", folder, work, status=2).stderr
    assert not (tmp_path / "touched").exists()
    debugged = arad(*command, "--pdb", "--no-sandbox", input="p numbers[0]\nc\n", status=1)
    assert "(Pdb) 7001" in debugged.stdout


def test_a_forgotten_breakpoint_costs_nothing_in_the_sandbox(arad, tmp_path):
    (tmp_path / "answers.py").write_text(FORGOTTEN)
    command = ["test", write_assignment(tmp_path), "--submission", tmp_path / "answers.py"]
    assert "Total: 4.5 / 4.5" in arad(*command, "-k", "total").stdout
