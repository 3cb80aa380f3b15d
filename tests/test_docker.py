"""The Dockerfile and its make target, as far as they can be tested with no container engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.autograder.course.helpers import run

PROJECT = Path(__file__).parents[1]
DOCKERFILE = (PROJECT / "Dockerfile").read_text()
COPIED = [name for line in re.findall("(?m)^COPY (.*) ", DOCKERFILE) for name in line.split()]

# Runs the image's entry point as `docker run` would, with the mounted folder for /course.
STAND_IN = """#!{python}
import json, os, sys
arguments = sys.argv[1:]
print(json.dumps(arguments), file=open({log!r}, "a"), flush=True)
if arguments[0] == "run":
    course = arguments[arguments.index("--volume") + 1].removesuffix(":/course")
    os.chdir(course)
    environment = dict(ARAD_COURSE=course, PYTHONPATH={image!r}, PATH=os.environ["PATH"])
    os.execve({image!r} + "/bin/arad", arguments[arguments.index("arad") :], environment)
"""

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


@pytest.fixture
def make(tmp_path):
    docker = tmp_path / "bin" / "docker"
    docker.parent.mkdir()
    places = {"log": str(tmp_path / "calls"), "image": str(tmp_path / "image")}
    docker.write_text(STAND_IN.format(python=sys.executable, **places))
    docker.chmod(0o755)
    environment = {"PATH": f"{docker.parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}

    def docker_grade(**variables):
        given = {"COURSE": "~/my course", "ASSIGNMENT": "week", "SUBMISSIONS": "the class"}
        words = [f"{name}={value}" for name, value in (given | variables).items()]
        command = ["make", "docker-grade", *words]
        return subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)

    return docker_grade


def install_what_is_copied(source, target):
    source.mkdir()
    for name in COPIED:
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(
            PROJECT / name, source / name
        )
    offline = ["--quiet", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "-t", target, source], check=True
    )


def test_the_target_grades_with_what_the_dockerfile_installs(make, tmp_path, monkeypatch):
    install_what_is_copied(tmp_path / "src", tmp_path / "image")
    for template in ["course/.gitignore.txt", "assignment/hidden/questions.py.txt"]:
        assert (tmp_path / "image/autograder/course/templates" / template).exists()
    course = tmp_path / "my course"
    run("init", course)
    monkeypatch.chdir(course)
    run("new", "week")
    shutil.copytree("assignments/week/solution", "the class/ada")

    done = make(OUT="the marks", ARGS="--jobs 1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(Path("the marks/students/ada/result.json").read_text())["score"] == 10
    built, ran = map(json.loads, (tmp_path / "calls").read_text().splitlines())
    assert built == ["build", "--tag", "arad", "."]
    assert ran[ran.index("--network") + 1] == "none"
    for line in ["ENV ARAD_COURSE=/course", "WORKDIR /course", 'ENTRYPOINT ["arad"]']:
        assert line in DOCKERFILE, "the stand-in assumes this"


def test_the_build_is_sent_what_it_copies_and_no_more():
    rules = (PROJECT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule.startswith("!")} == set(COPIED)


@pytest.mark.parametrize("out", ["", "/tmp/marks", "../marks", "~/marks", "C:/marks"])
def test_marks_are_never_written_where_they_would_be_lost(make, tmp_path, out):
    assert make(OUT=out).returncode != 0
    assert not (tmp_path / "calls").exists()
