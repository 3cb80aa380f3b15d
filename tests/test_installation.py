"""Installed outside the checkout, Arad releases and grades."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, PROJECT)
    return next(folder.glob("*.whl"))


def as_git_url(_folder):
    if not (shutil.which("git") and (PROJECT / ".git").exists()):
        pytest.skip("this copy of the project is not a git checkout")
    return f"git+{PROJECT.as_uri()}"


@pytest.mark.xdist_group("installation")
@pytest.mark.parametrize("source", [as_wheel, pytest.param(as_git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_releases_and_grades(source, tmp_path):
    home = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    python = home / "bin" / "python"
    packages = run(python, "-c", "import site; print(site.getsitepackages()[0])").strip()
    # Dependencies are borrowed, to keep this offline. The checkout itself stays off the path.
    Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", *install, source(tmp_path / "dist"))
    where = run(python, "-c", "import assignments; print(assignments.__file__)", cwd=tmp_path)
    assert where.startswith(packages)

    arad = home / "bin" / "arad"
    run(arad, "release", "search", "--out", "class/solved", "--solution", cwd=tmp_path)
    run(arad, "release", "search", "--out", "class/untouched", cwd=tmp_path)
    run(arad, "grade", "search", "class", "--out", "marks", cwd=tmp_path)
    results = sorted((tmp_path / "marks").glob("students/*/result.json"))
    assert [json.loads(path.read_text())["score"] for path in results] == [100, 0]
