from importlib.metadata import version

from typer.testing import CliRunner

from autograder.cli import app


def test_the_version_is_shown():
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.output) == (0, f"arad {version('arad')}\n")
