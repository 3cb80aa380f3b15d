"""Deadlines on GitHub, against a stand-in on loopback that serves its documented activity log."""

import csv
import json
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.services.github import GitHub
from autograder.services.pushes import github_name
from tests.autograder.services.services import commit, git

DEADLINE = "2027-02-03 23:59 -05:00"
EARLY, IN_TIME, LATE = "2027-02-01T10:00:00Z", "2027-02-04T04:59:59Z", "2027-02-04T05:00:00Z"


class Activity(BaseHTTPRequestHandler):
    """One entry to a page, the latest first."""

    def do_GET(self):
        self.server.events.append("request")
        if self.server.refusals:
            status, headers, body = self.server.refusals.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)
            return
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        allowed = self.headers["Authorization"] == "Bearer right"
        if not allowed or address.path != "/api/v3/repos/course/ann/activity":
            self.send_error(404)
            return
        log = [each for each in reversed(self.server.log) if each["ref"] == query["ref"]]
        place = int(query.get("after", 0))
        self.send_response(200)
        if log[place + 1 :]:
            following = f"{self.server.url}{address.path}?{urlencode(query | {'after': place + 1})}"
            self.send_header("Link", f'<{following}>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps(log[place : place + 1]).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def github(tmp_path, monkeypatch):
    """git reaches its repositories in `tmp_path`, and has a token for it."""
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), Activity) as server:
        server.url, server.log = f"http://127.0.0.1:{server.server_port}", []
        server.refusals, server.events = [], []
        monkeypatch.setattr(GitHub, "_sleep", lambda _, wait: server.events.append(wait) or True)
        Path("config").write_text(
            f'[url "{tmp_path}/"]\ninsteadOf = {server.url}/course/\n'
            '[credential]\nhelper = "!f() { echo username=x; echo password=right; }; f"\n'
        )
        Path("list.csv").write_text(f"student,repository\nann,{server.url}/course/ann\n")
        own = {"GIT_CONFIG_GLOBAL": str(tmp_path / "config"), "GIT_CONFIG_NOSYSTEM": "1"}
        own |= {"GITHUB_SERVER_URL": server.url, "GITHUB_API_URL": "", "GH_TOKEN": ""}
        for name, value in (own | {"no_proxy": "127.0.0.1"}).items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def push(github, text, *, dated, at, branch="main"):
    after = commit(Path("ann"), {"a.py": text}, dated)
    github.log.append({"ref": f"refs/heads/{branch}", "after": after, "timestamp": at})


def fetch(*options):
    """What ann is taken to have handed in, the record's row, and what was printed."""
    command = ["fetch", "list.csv", "--deadline", DEADLINE, "--out", "class", *options]
    said = CliRunner().invoke(app, command, catch_exceptions=False).output
    (row,) = csv.DictReader(Path("class-commits.csv").read_text().splitlines())
    archive = Path("class/ann.zip")
    return archive.exists() and zipfile.Path(archive, "a.py").read_text(), row, said


def test_a_backdated_commit_does_not_count_and_a_fast_clock_costs_nothing(github):
    push(github, "first", dated=EARLY, at=EARLY)
    push(github, "in time", dated=LATE, at=IN_TIME)
    push(github, "on another branch", dated=EARLY, at=IN_TIME, branch="side")
    push(github, "backdated", dated=EARLY, at=LATE)
    work, row, said = fetch()
    assert (work, row["pushed at"]) == ("in time", "2027-02-04T04:59:59+00:00")
    assert "student can set" not in said


def test_history_that_was_rewritten_after_the_deadline_is_still_found(github):
    push(github, "in time", dated=EARLY, at=IN_TIME)
    git("ann", "update-ref", "refs/kept/old", "HEAD")  # as GitHub keeps it, and no clone has it
    git("ann", "update-ref", "-d", "refs/heads/main")
    push(github, "rewritten", dated=EARLY, at=LATE)
    assert fetch()[0] == "in time"


@pytest.mark.parametrize("deleted", [False, True])
def test_a_branch_that_was_not_there_at_the_deadline_is_not_fetched(github, deleted):
    if deleted:
        github.log.append({"ref": "refs/heads/main", "after": "0" * 40, "timestamp": EARLY})
    push(github, "backdated", dated=EARLY, at=LATE)
    work, row, _ = fetch()
    assert not work and "nothing pushed" in row["problem"]


@pytest.mark.parametrize(
    ("token", "at"), [("sesame", EARLY), ("open\nsesame", EARLY), ("right", "yesterday")]
)
def test_a_log_that_cannot_be_read_is_not_replaced_by_commit_dates(github, monkeypatch, token, at):
    monkeypatch.setenv("GH_TOKEN", token)
    push(github, "work", dated=EARLY, at=at)
    work, row, said = fetch()
    assert not work and "GH_TOKEN" in row["problem"]
    assert "sesame" not in said


def test_it_waits_as_long_as_github_asks(github):
    push(github, "work", dated=EARLY, at=EARLY)
    spent = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 900)}
    secondary = (403, {}, b'{"message": "You have exceeded a secondary rate limit."}')
    github.refusals += [secondary, secondary, (429, {"Retry-After": "7"}, b""), (403, spent, b"")]
    assert fetch()[0] == "work"
    assert github.events[1::2] == [60, 120, 7, pytest.approx(900, abs=120)]


def test_all_threads_wait_together_and_give_up_together(github):
    push(github, "work", dated=EARLY, at=EARLY)
    rows = "".join(f"s{number},{github.url}/course/ann\n" for number in range(8))
    Path("list.csv").write_text(f"student,repository\n{rows}")
    github.refusals += [(429, {"Retry-After": "3"}, b"")] * 50
    said = CliRunner().invoke(app, ["fetch", "list.csv", "--deadline", DEADLINE, "--out", "class"])
    assert github.events == ["request", 3] * 4 + ["request"]
    assert said.output.count("Fetch again later") == 8 and "--trust" not in said.output


def test_a_missing_permission_is_not_waited_for(github):
    push(github, "work", dated=EARLY, at=EARLY)
    github.refusals.append((403, {}, b'{"message": "Resource not accessible"}'))
    assert "GH_TOKEN" in fetch()[1]["problem"]
    assert github.events == ["request"]


def test_commit_dates_are_trusted_on_request_and_that_is_said(github):
    push(github, "backdated", dated=EARLY, at=LATE)
    work, row, said = fetch("--trust-commit-dates")
    assert (work, row["pushed at"]) == ("backdated", "")
    assert "student can set" in said


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://github.com/course/ann", "course/ann"),
        ("https://me@www.GitHub.com/course/ann.git/", "course/ann"),
        ("git@github.com:2027/ann.git", "2027/ann"),
        ("ssh://git@ssh.github.com:443/course/ann.git", "course/ann"),
        ("https://github.com.example.org/course/ann", None),
        ("https://example.org/github.com/ann", None),
        ("/github.com/course/ann", None),
    ],
)
def test_an_address_on_github_is_known_in_any_form(monkeypatch, address, name):
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)
    assert github_name(address) == name
