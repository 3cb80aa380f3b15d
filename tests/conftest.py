import functools
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Outside instances with known answers, which are kept beside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not on PATH; set CHROMIUM to its location")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    """A browser tab. A script error on it fails the test."""
    context = browser.new_context()
    tab, errors = context.new_page(), []
    tab.on("pageerror", errors.append)
    yield tab
    context.close()
    assert not errors


@pytest.fixture(scope="session", autouse=True)
def arad_home(request):
    """A fixed secret, whose drawn cases are kept between runs. Never the user's own."""
    home = request.config.cache.mkdir("arad-home")
    if not (home / "secret").exists():
        draft = home / f"secret-{os.getpid()}"
        draft.write_text("the secret of the project's own tests\n")
        draft.replace(home / "secret")
    os.environ["ARAD_HOME"] = str(home)
    return home


@pytest.fixture(scope="session")
def arad():
    """Runs the real command, and requires the given exit status."""

    def run(*arguments, status=0, **options):
        command = [Path(sys.executable).with_name("arad"), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def grader(arad_home):
    """The warm, sandboxed grader of an assignment."""
    from autograder.course.lookup import find_assignment
    from autograder.grading.grader import Grader
    from autograder.grading.sandboxes import open_sandbox
    from autograder.suite.case_store import CaseStore
    from autograder.suite.load import load_suite

    @functools.cache
    def grader_for(name, sandbox="auto"):
        assignment = find_assignment(str(name))
        return Grader(
            load_suite(assignment, CaseStore(arad_home)),
            open_sandbox(sandbox, assignment.allowed_imports),
        )

    return grader_for


@pytest.fixture(scope="session")
def mark_source(grader):
    """Marks one question, given the text of the file that answers it."""
    from autograder.portable.marking import mark
    from autograder.portable.student_code import package_sources

    def mark_question(assignment, question, source):
        warm = grader(assignment)
        prepared = next(prepared for prepared in warm.suite.questions if prepared.name == question)
        package = warm.suite.assignment.name
        texts = {prepared.module.rpartition(".")[2] + ".py": textwrap.dedent(source)}
        sources = warm.matcher.match({}).sources | package_sources(package, texts)
        return mark(prepared, warm.student_code(sources))

    return mark_question
