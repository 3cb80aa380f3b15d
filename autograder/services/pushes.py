"""GitHub's log of pushes. Its times are the server's, whereas a student sets a commit's date."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import Request

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError

from .git import NotFetched, git
from .github import GitHub

GITHUB = "https://github.com"

_ADDRESS = re.compile(
    r"""(?: [\w+]+:// )? (?: [^@/]+@ )? (?: www\. | ssh\. )? (?P<host> [^:/]+ )
        (?: :\d+ )? [:/]+ (?P<name> [^/]+/[^/]+? ) (?: \.git )? /*""",
    re.VERBOSE,
)


class Push(BaseModel):
    """Any move of a branch: a push, forced or not, a merge, its creation or its deletion."""

    timestamp: AwareDatetime
    after: str  # the branch's commit; all zeros once it is deleted


_PAGE = TypeAdapter(list[Push])


def github_name(repository: str) -> str | None:
    """Return `OWNER/NAME` if the repository is on GitHub."""
    found = _ADDRESS.fullmatch(repository)
    host = urlsplit(_server()).hostname
    return found["name"] if found and found["host"].lower() == host else None


def last_push(github: GitHub, clone: Path, name: str, deadline: datetime) -> Push:
    """Return the last push to the default branch before the deadline."""
    branch = git(clone, "symbolic-ref", "HEAD")
    try:
        log = _log(github, name, branch, _token(clone))
        push = next((push for push in log if push.timestamp <= deadline), None)
    except (OSError, HTTPException, ValueError) as error:
        cause = "it is not in the documented form" if isinstance(error, ValidationError) else error
        raise NotFetched(
            f"GitHub's log of pushes cannot be read ({cause}). Set GH_TOKEN to a token that can "
            "read the repository."
        ) from error
    if not push or not push.after.strip("0"):
        raise NotFetched(f"GitHub shows nothing pushed to {branch} by the deadline.")
    return push


def _log(github: GitHub, name: str, branch: str, token: str) -> Iterator[Push]:
    """Yield the branch's activity on GitHub, the latest first."""
    headers = {"Accept": "application/vnd.github+json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    query = urlencode({"ref": branch, "direction": "desc", "per_page": 100})
    address = f"{_api()}/repos/{name}/activity?{query}"
    while address:
        page, replied = github.get(Request(address, headers=headers))
        yield from _PAGE.validate_json(page)
        following = re.search(r'<([^>]+)>;\s*rel="next"', replied.get("Link", ""))
        address = following[1] if following else ""


def _token(clone: Path) -> str:
    """Return `GH_TOKEN`, or else git's token for the server. A public repository needs none."""
    token = os.environ.get("GH_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]*", token):  # or the error about its header would quote it
        raise ValueError("GH_TOKEN holds more than a token")
    try:
        return token or _password(git(clone, "credential", "fill", typed=f"url={_server()}\n\n"))
    except NotFetched:
        return ""


def _password(credential: str) -> str:
    return credential.partition("\npassword=")[2].partition("\n")[0]


def _server() -> str:
    """Return GitHub's address. GitHub Actions and users of GitHub Enterprise set the variable."""
    return os.environ.get("GITHUB_SERVER_URL", "").rstrip("/") or GITHUB


def _api() -> str:
    usual = "https://api.github.com" if _server() == GITHUB else f"{_server()}/api/v3"
    return os.environ.get("GITHUB_API_URL") or usual
