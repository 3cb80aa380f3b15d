"""Runs git on a bare clone, with no prompt and a time limit."""

import os
import subprocess
from pathlib import Path

SECONDS = 300
_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"}


class NotFetched(Exception):
    """A repository could not be fetched, and the message says why."""


def git(clone: Path, *arguments: str, typed: str = "") -> str:
    where = [] if arguments[0] == "clone" else ["--git-dir=."]
    try:
        done = subprocess.run(
            ["git", "--no-replace-objects", *where, *arguments],
            cwd=clone,
            env=os.environ | _ENVIRONMENT,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise NotFetched(f"git {arguments[0]} took more than {SECONDS} s.") from error
    if done.returncode:
        said = [line for line in done.stderr.splitlines() if line.strip()]
        cause = next((line for line in said if line.startswith("fatal:")), " ".join(said))
        raise NotFetched(f"git {arguments[0]}: {cause.removeprefix('fatal: ')[:300]}")
    return done.stdout.strip()


def succeeds(clone: Path, *arguments: str) -> bool:
    try:
        git(clone, *arguments)
    except NotFetched:
        return False
    return True
