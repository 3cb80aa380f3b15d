"""How long `arad review` takes to open, to save a mark and to show the next student.

python -m benchmarks.bench_review 1000

The class is the samples of `search`, over and over. One marker has already given every second
student two deductions and two comments. Times are the desk's own processor time, then the clock's.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import Request, urlopen

import psutil

from autograder.review import changes
from autograder.review.desk import Desk

from .bench_scale import make_class
from .usage import arad

POLICY = '[rubric.style]\ntext = "The code is clear"\npoints = 5\n'
STEPS = 30


def prepare(scratch: Path, size: int) -> Path:
    out = scratch / "out"
    make_class(scratch / "class", size, repeated=True)
    (out / "staff").mkdir(parents=True)
    (out / "staff" / "policy.toml").write_text(POLICY)
    arad("grade", "search", scratch / "class", "--out", out, "--jobs", 2)
    desk = Desk(out, "ann")
    half, rows = desk.names.order[::2], []
    for name in ("deduction-1", "deduction-2"):
        rows.append(changes.define_deduction(name, "style", "1", "The names say too little."))
        rows += changes.apply_deduction(desk, half, name, {})
        rows += changes.set_comment(desk, half, "", "This could be a loop.", {})
    desk.save(rows)
    return out


def fetch(address: str, form: dict[str, str] | None = None, referrer: str = "") -> str:
    headers = {"Origin": urljoin(address, "/").rstrip("/"), "Referer": referrer}
    with urlopen(Request(address, urlencode(form).encode() if form else None, headers)) as reply:
        return str(reply.read().decode())


def found(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    assert match, pattern
    return match[1]


def measure(out: Path) -> None:
    command = [Path(sys.executable).with_name("arad"), "review", out, "--marker", "ann"]
    start = time.perf_counter()
    with psutil.Popen([*command, "--no-browser"], stdout=subprocess.PIPE, text=True) as desk:
        times: dict[str, list[tuple[float, float]]] = {}

        def timed(name: str, step: Callable[..., str], *arguments: object) -> str:
            used, began = sum(desk.cpu_times()[:2]), time.perf_counter()
            page = step(*arguments)
            spent = sum(desk.cpu_times()[:2]) - used, time.perf_counter() - began
            times.setdefault(name, []).append(spent)
            return page

        try:
            home = desk.stdout.readline().split()[-1]
            page = fetch(home)
            times["open"] = [(sum(desk.cpu_times()[:2]), time.perf_counter() - start)]
            for _ in range(STEPS):
                address = urljoin(home, found(r'href="([^"]+)" data-hotkey="n"', page))
                page = timed("next student", fetch, address)
                form = {"student": found(r'name="student" value="(\w+)"', page), "item": "style"}
                action = urljoin(home, found(r'action="([^"]+/points[^"]+)"', page))
                page = timed("save a mark", fetch, action, form | {"points": "4"}, address)
            for view in ("students", "alike", "copies", "markers"):
                timed(view, fetch, home + view)
        finally:
            desk.terminate()
    for name, pairs in times.items():
        used, waited = (statistics.fmean(each) for each in zip(*pairs, strict=True))
        print(f"{name:14}{used:6.2f} s {waited:6.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, nargs="?", default=1000)
    with tempfile.TemporaryDirectory() as name:
        os.environ.setdefault("ARAD_HOME", str(Path(name) / "home"))
        measure(prepare(Path(name), parser.parse_args().size))


if __name__ == "__main__":
    main()
