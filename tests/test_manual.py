"""The manual's commands work as they are typed, and its links lead somewhere.

Each line of a fenced block is taken as a command, unless the block names a language other than the
shell's: mark output as `text`. A page's commands run in order, in an empty folder, and must
succeed. `manual.py` supplies the files that they name.
"""

import functools
import importlib
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from autograder.cli import app
from autograder.course.lookup import bundled_names
from tests.manual import FILES, PROJECT, STEPS, be_in_a_course, use_the_cases_of_the_tests, write

PAGES = {
    path.relative_to(PROJECT).as_posix(): path.read_text("utf-8")
    for pattern in ("*.md", "docs/**/*.md", "examples/*/README.md")
    for path in sorted(PROJECT.glob(pattern))
}
TUTORIAL = "docs/tutorial.md"
SLOW_PAGES = {"README.md", "examples/course/README.md"} | {
    f"docs/{name}.md" for name in ("verify", "practice", "notebooks", "exports")
}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

PROGRAMS = {"arad", "cd", "cp", "make", "nbgrader", "python"}
NOT_RUN = {
    r"^(python -m (venv|pip)|source) ": "it installs Arad; see test_installation.py",
    r"^make (test|quick|lint)": "it checks the project, as this run does",
    r"^(make docker-grade|docker) ": "it needs a container engine; see test_docker.py",
    r"^dask |--scheduler": "it needs several machines; test_cluster.py has them on loopback",
    r"^arad review": "it runs until it is stopped; tests/autograder/review starts it",
    r"^(cd marks/similarity|java -jar jplag|moss)": "they are not ours, and MOSS is live",
}


def commands_in(text):
    blocks = [body for kind, body in FENCED.findall(text) if kind in ("", "sh", "bash", "shell")]
    lines = "".join(map(textwrap.dedent, blocks)).replace("\\\n", "").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def is_run(command):
    return not any(re.search(pattern, command) for pattern in NOT_RUN)


def run(command):
    """Its exit status and output. `arad` runs in this process where it can, which is quicker."""
    program, *words = shlex.split(command, comments=True)
    assert program in PROGRAMS, f"{command}: add it to PROGRAMS or NOT_RUN, or mark it as `text`"
    for path in map(Path, words):
        if path.as_posix() in FILES and not path.exists():
            FILES[path.as_posix()](path)
    if program == "cd":
        os.chdir(*words)
        return 0, ""
    if (program, *words[:1]) == ("arad", "site"):
        return make_site(*words)
    if program == "arad" and not {">", "|", "&&", "--pdb"} & set(words):
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        sys.modules.pop("test_questions", None)  # `arad test` imports a new one each time
        return done.exit_code, done.output
    if program == "nbgrader":  # forked, to import it only once
        start = importlib.import_module("nbgrader.apps.nbgraderapp").NbGraderApp.launch_instance
        process = multiprocessing.get_context("fork").Process(target=start, args=[words])
        process.start()
        process.join()
        return process.exitcode, ""
    carry_on = "c\n" * 20  # for a debugger
    done = subprocess.run(command, shell=True, input=carry_on, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@functools.cache
def make_site(*words):
    """Once, though two pages show it: it is slow, and no other command reads what it writes."""
    done = CliRunner().invoke(app, words, catch_exceptions=False)
    return done.exit_code, done.output


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("ARAD_COURSE", "")  # so that what `--course` sets is undone
    for kind in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(tmp_path / "jupyter"))


def beside_its_assignment(name):
    """In the worker that has drawn the cases already."""
    group = Path(name).stem if Path(name).stem in bundled_names() else "search"
    slow = [pytest.mark.slow] * (name in SLOW_PAGES)
    return pytest.param(name, marks=[pytest.mark.xdist_group(group), *slow])


WITH_COMMANDS = [name for name in PAGES if commands_in(PAGES[name]) and name != TUTORIAL]


@pytest.mark.parametrize("name", [beside_its_assignment(name) for name in WITH_COMMANDS])
def test_the_commands_run(name, empty_folder):
    steps = dict(STEPS.get(name, {}))
    for command in filter(is_run, commands_in(PAGES[name])):
        for start in [start for start in steps if command.startswith(start)]:
            steps.pop(start)(PAGES[name])
        status, output = run(command)
        assert status == 0 and "Not graded" not in output, f"{command}\n{output}"
    assert not steps, "the page no longer has the commands that these steps lead to"


@pytest.mark.xdist_group("search")
def test_the_tutorial_gives_the_output_that_it_shows(empty_folder):
    Path("examples").symlink_to(PROJECT / "examples")
    edited = {"toml": Path("marks/staff/policy.toml"), "csv": Path("marks/staff/submitted.csv")}
    output = ""
    for kind, body in FENCED.findall(PAGES[TUTORIAL]):
        if kind in edited:
            edited[kind].write_text(body)
        elif body.startswith("Student,"):
            assert Path("marks/upload/canvas.csv").read_text("utf-8-sig") == body
        elif kind == "text":
            assert [line for line in body.splitlines() if line not in output] == []
        else:
            for command in filter(is_run, body.splitlines()):
                status, output = run(command)
                assert status == 0, f"{command}\n{output}"
                if command.startswith("cd "):
                    use_the_cases_of_the_tests()


def block_with(words):
    """The one block of the page on authoring that has these words."""
    (body,) = [body for _, body in FENCED.findall(PAGES["docs/authoring.md"]) if words in body]
    return body


def feedback_on(answer):
    write("ann/exercises.py", f"def best_move(values):\n    return {answer}\n")
    return run("arad check week_3 ann")[1]


def test_the_examples_of_unless_and_kind_do_what_the_page_says(empty_folder):
    be_in_a_course("")
    run("arad new week_3")
    folder = Path("assignments/week_3")
    write(folder / "assignment.toml", "format = 1\n" + block_with("negative = {"))
    with (folder / "hidden/questions.py").open("a") as questions:
        questions.write(block_with("def lists_of") + block_with("LOWEST = "))
    write(folder / "public/test_exercises.py", block_with("kind=str(picked)"))

    starts_at_zero = "values.index(max(values)) if max(values) > 0 else 0"
    assert "Total: 8 / 10" in feedback_on(starts_at_zero)
    takes_the_last_lowest = "len(values) - 1 - values[::-1].index(min(values))"
    assert "[minimises]" in feedback_on(takes_the_last_lowest)


def test_the_readme_lists_every_page():
    assert [n for n in PAGES if n.startswith("docs/") and f"({n})" not in PAGES["README.md"]] == []


def command_named(words):
    """The `arad` command that `words` begin with, and the words that are left."""
    command = typer.main.get_command(app)
    while words and hasattr(command, "commands"):
        word, *words = words
        if word.startswith("--"):
            assert word in options_of(command), f"{command.name} has no {word}"
            words = words[1:]
        elif not word.islower():  # a placeholder
            break
        else:
            assert word in command.commands, f"there is no command {word}"
            command = command.commands[word]
    return command, words


def options_of(command):
    return {"--help", *(name for each in command.params for name in each.opts)}


@pytest.mark.parametrize("pattern", NOT_RUN)
def test_what_is_not_run_is_still_shown_and_parses(pattern, empty_folder):
    shown = [c for text in PAGES.values() for c in commands_in(text) if re.search(pattern, c)]
    assert shown
    for line in shown:
        words = shlex.split(line, comments=True)
        if words[0] == "make":
            subprocess.run([*words, "--dry-run"], cwd=PROJECT, check=True, capture_output=True)
        elif "arad" in words[:-2]:  # as a program, or as the image that runs it
            command, rest = command_named(words[words.index("arad") + 1 :])
            for word in rest[:2]:
                Path(word).mkdir(exist_ok=True)
            command.make_context(command.name, rest)


@pytest.mark.parametrize("name", PAGES)
def test_commands_and_options_named_in_the_prose_exist(name):
    for mention in re.findall(r"`arad\s([^`]+)`", FENCED.sub("", PAGES[name])):
        command, rest = command_named(mention.split())
        if not command.context_settings.get("ignore_unknown_options"):
            assert {word for word in rest if word.startswith("--")} <= options_of(command), mention


def anchors_in(path):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(name):
    page = PROJECT / name
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", PAGES[name]))
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"
