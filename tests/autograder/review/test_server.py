"""Only the marker's own browser reaches the desk."""

import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from autograder.review.names import key_of
from tests.autograder.review.marker import SITE


def test_every_page_needs_the_token(kim):
    for path in ("/", "/students", "/static/desk.js", "/wrong/", "/é/", kim.home[:-2] + "/"):
        kim.open(path, status=403)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Origin": "http://site.example"},
        {"Origin": "http://site.example", "Host": "site.example"},
    ],
)
def test_a_form_from_elsewhere_is_refused(kim, headers):
    address = f"{kim.home}points?files={kim.desk.run.files}"
    form = {"student": key_of("ann"), "item": "style", "points": "5"}
    assert kim.client.post(address, data=form, headers=headers).status_code == 403
    assert not kim.desk.sheets.own.exists()
    assert kim.client.post(address, data=form, headers={"Origin": SITE}).status_code == 303


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is sent as a signal")
def test_the_command_listens_on_loopback_until_it_is_stopped(room):
    command = [Path(sys.executable).with_name("arad"), "review", room.out, "--no-browser"]

    def hear_ctrl_c():  # a test run in the background ignores it, and so would its children
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "text": True, "preexec_fn": hear_ctrl_c}
    with psutil.Popen([*command, "--marker", "kim"], **pipes) as desk:
        try:
            with urlopen(desk.stdout.readline().split()[-1]) as reply:
                assert "4 students wait" in reply.read().decode()
                assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            assert {each.laddr.ip for each in desk.net_connections()} == {"127.0.0.1"}
        finally:
            desk.send_signal(signal.SIGINT)
        assert "Run `arad grade` again" in desk.stdout.read()
