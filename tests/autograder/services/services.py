"""Stand-ins for the services: they run a workflow's own shell steps, on this machine."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml


def linted(tool, *paths):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on PATH; conda-forge has it")
    done = subprocess.run([tool, *paths], capture_output=True, text=True)
    return done.stdout + done.stderr


def executable(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def offline_python(path, options=""):
    """This Python, whose pip only checks that the requirements are met already."""
    python = shlex.quote(sys.executable)
    pip = f'if [ "$2" = pip ]; then shift 3; exec {python} -m pip install --no-index "$@"; fi'
    executable(path, f'{pip}\nexec {python} {options} "$@"')
    return f"{path.parent}{os.pathsep}{os.environ['PATH']}"


def shell(script, folder, environment):
    return subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_workflow(path, folder, environment, context=None):
    """Each `run` step's outcome by name, up to the first that fails."""

    def expanded(values):
        return {
            name: re.sub(r"\$\{\{ (.*?) \}\}", lambda match: context[match[1]], value)
            for name, value in values.items()
        }

    (job,) = yaml.safe_load(path.read_text("utf-8"))["jobs"].values()
    outcomes = {}
    for step in (step for step in job["steps"] if "run" in step):
        assert "${{" not in step["run"], "text must reach a script through its environment"
        variables = environment | expanded(job.get("env", {}) | step.get("env", {}))
        outcomes[step["name"]] = shell(step["run"], folder, variables)
        if outcomes[step["name"]].returncode:
            break
    return outcomes


def git(folder, *arguments, when="2027-02-01T10:00:00Z"):
    who = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    dated = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
    command = ["git", *who, *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, env=dated, text=True).strip()


def commit(folder, files, when="2027-02-01T10:00:00Z"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Work", when=when)
    return git(folder, "rev-parse", "HEAD")
