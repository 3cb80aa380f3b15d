"""`python watch.py`, run in a kit by a Python that has no packages."""

import contextlib
import dataclasses
import subprocess
import sys
import threading
from http.client import HTTPConnection

import pytest

from autograder.course.lookup import find_assignment
from autograder.release import build, runtime
from autograder.release.kit.watch.server import PageServer
from autograder.release.notebook import notebook_kit_files

IMPATIENT = (
    "import _arad; from autograder.release.kit.watch import command, process; "
    "process.SECONDS = 2; command.main()"
)


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """Writes a kit without its cases or its audit, which are slow and which no scene needs."""
    monkeypatch.setattr(runtime, "_questions", lambda *arguments: {})
    monkeypatch.setattr(build, "require_nothing_private", lambda *arguments: None)

    def write(name, files_of=build.kit_files, solved=True):
        assignment = dataclasses.replace(find_assignment(name), written=())
        build.write_kit(files_of(assignment, solved=solved), tmp_path)
        return tmp_path

    return write


def watch(folder, *words, program=("watch.py",)):
    command = [sys.executable, "-S", *program, *words, "--no-open"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@contextlib.contextmanager
def serving(folder):
    command = [sys.executable, "watch.py", "connect-four", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if "http" in line).split()[-1]
        finally:
            process.terminate()


def test_each_scene_plays_and_fits_a_projector(kit, page):
    folder = kit("search")
    assert watch(folder, "--out", "mine.html").returncode == 0
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((folder / "mine.html").as_uri())
    for tab in page.locator("nav a").all():
        tab.click()
        page.locator("section:visible .ap-play", has_text="Pause").wait_for()
        assert page.evaluate("document.documentElement.scrollHeight") == 720


@pytest.mark.parametrize(("name", "said"), [("csp", "It tries"), ("mdp", "Largest change")])
def test_a_notebook_kit_shows_the_steps_of_the_saved_answers(kit, name, said):
    folder = kit(name, notebook_kit_files)
    watch(folder)
    assert said in (folder / "_arad/watch.html").read_text("utf-8")


def test_an_extension_has_its_parents_scenes(kit, arad, tmp_path_factory):
    extension = tmp_path_factory.mktemp("course") / "week_4"
    arad("new", extension.name, "--extends", "mdp", cwd=extension.parent)
    folder = kit(str(extension))
    watch(folder)
    assert "Largest change" in (folder / "_arad/watch.html").read_text("utf-8")


def test_a_stub_is_named(kit):
    assert "write MapColouring, then" in watch(kit("csp", solved=False), "map").stdout


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return {}['<b>']", "KeyError: '<b>'\nAt mdp/planning.py, line 5, in value_iteration"),
        ("return (", "SyntaxError"),
        ("while True: print(1)", "never ends, or be too slow for this problem.\nAt mdp/planning"),
        ("__import__('os')._exit(3)", "Python stopped"),
        ("return input()", "EOFError"),
    ],
)
def test_code_that_fails_gets_a_message(kit, body, said):
    folder = kit("mdp")
    others = "best_policy = expected_cost = None\n\n\n"
    (folder / "mdp/planning.py").write_text(f"{others}def value_iteration(*given):\n    {body}\n")
    program = ["-c", IMPATIENT] if "while" in body else ["watch.py"]
    assert said in watch(folder, program=program).stdout
    html = (folder / "_arad/watch.html").read_text("utf-8")
    assert 'class="message"' in html and "<b>" not in html


def test_the_page_cannot_replace_a_students_file(kit):
    answers = kit("mdp") / "mdp/planning.py"
    before = answers.read_text()
    assert "ends in .html" in watch(answers.parents[1], "--out", str(answers)).stderr
    assert answers.read_text() == before


def test_connect_four_is_played_to_the_end_and_taken_back(kit, page):
    with serving(kit("games")) as url:
        page.goto(url)
        page.select_option(".four select", "depth-limited 2")
        status = page.locator(".turn")
        for column in "1212717":
            page.keyboard.press(column)
            status.filter(has_not_text="thinking").wait_for()
            if "wins" in status.inner_text():
                break
        assert page.locator(".chosen b").inner_text() == "wins"
        assert page.locator(".winning").count() >= 4
        discs = page.locator(".node:not([data-mark=plain])")
        before = discs.count()
        page.click(".undo")
        assert discs.count() == before - 2 and "Your move" in status.inner_text()


def test_the_server_answers_only_on_loopback_and_with_its_token():
    with PageServer("the page", str.upper) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def ask(method, path, body=None):
            with contextlib.closing(HTTPConnection(*server.server_address)) as connection:
                connection.request(method, path, body)
                response = connection.getresponse()
                return response.read().decode() if response.status == 200 else response.status

        try:
            assert server.server_address[0] == "127.0.0.1"
            assert ask("GET", server.token_path) == "the page"
            assert ask("POST", server.token_path, "move") == '"MOVE"'
            assert ask("GET", "/") == ask("POST", server.token_path[:-1], "") == 404
            assert ask("POST", server.token_path, "x" * 5000) == 413
        finally:
            server.shutdown()
