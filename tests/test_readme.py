"""The README's `arad` commands work as shown, and the manual's links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]


@pytest.mark.xdist_group("search")
def test_the_commands_run(arad, tmp_path):
    shutil.copytree(PROJECT / "assignments/search/samples/01", tmp_path / "class" / "01")
    shutil.make_archive(str(tmp_path / "submissions"), "zip", tmp_path / "class")
    commands = re.findall(r"^arad (.*)", (PROJECT / "README.md").read_text("utf-8"), re.MULTILINE)
    for command in commands:
        arad(*shlex.split(command, comments=True), cwd=tmp_path)
    for written in ("kit/README.md", "marks/grades.csv", "practice/index.html"):
        assert (tmp_path / written).is_file()
    assert list((tmp_path / "midterm").rglob("*.pdf"))


def test_every_link_leads_to_a_file():
    for page in [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
