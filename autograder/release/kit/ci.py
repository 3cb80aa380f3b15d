"""Marks the kit in the current folder for a CI service: `python -m _arad.kit.ci SERVICE`."""

import argparse
import io
import json
import os
import re
import secrets
import subprocess
import sys
import time
from pathlib import Path

from autograder.portable.results import QuestionResult
from autograder.portable.text import harmless

from . import reports
from .contents import contents
from .summary import summary_lines
from .work import session_in

CLASSROOM50_VARIABLES = ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL")


class Marked:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.session = session = session_in(root)
        self.all = [session.mark(session.prepared(name)) for name in session.questions]
        self.results = [result for result in self.all if result.lines]
        self.footnote = session.footnote(self.all)
        self.places = {result.name: self._place(result) for result in self.results}
        self.status = int(not all(result.passed for result in self.results))

    def _place(self, result: QuestionResult) -> tuple[str, int]:
        """Return the faulty line, or else one that raised an error, or else the `def` line."""
        shown = (line.counterexample for line in result.lines if line.counterexample)
        located = result.fault.places if result.fault else []
        for frame in [*located, *(case.traceback[-1] for case in shown if case.traceback)]:
            return self.session.locate(frame.file).relative_to(self.root).as_posix(), frame.line
        module = f"{contents().package}.{Path(contents().files[result.name]).stem}"
        filename, text = self.session.student_code.sources[module]
        found = re.search(rf"^(?:def|class) +{result.name}\b", text, re.MULTILINE)
        return filename, text.count("\n", 0, found.start() if found else 0) + 1

    def log(self) -> str:
        failures = [reports.feedback(result) for result in self.results if not result.passed]
        summary = summary_lines(self.all, self.session.notes, self.footnote)
        return "\n\n".join([*failures, harmless("\n".join(text for _, text in summary))])

    def markdown(self) -> bytes:
        notes = self.session.notes
        return reports.markdown(contents().title, self.results, notes, self.footnote).encode()


def github(marked: Marked) -> int:
    _print_without_commands(marked.log())
    print(*reports.annotations(marked.results, marked.places), sep="\n")
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("ab") as summary:
            summary.write(marked.markdown())
    return marked.status


def gitlab(marked: Marked) -> int:
    print(marked.log())
    Path("report.xml").write_bytes(reports.junit(contents().package, marked.results, marked.places))
    return marked.status


def classroom50(marked: Marked) -> int:
    _print_without_commands(marked.log())
    result = reports.classroom50(marked.results, os.environ, _committed_at())
    Path("result.json").write_bytes(json.dumps(result, indent=1).encode())
    Path("release-body.md").write_bytes(marked.markdown())
    return 0  # anything else would say that the service, not the student, had failed


def _print_without_commands(text: str) -> None:
    """GitHub would obey a line of the student's that looked like one of its commands."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}\n{text}\n::{token}::")


def _committed_at() -> str:
    """Return the commit's time, or else the present, so that a regrade does not make work late."""
    asked = subprocess.run(["git", "log", "-1", "--format=%ct"], capture_output=True)
    seconds = int(asked.stdout) if asked.stdout.strip().isdigit() else None
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def main(arguments: list[str]) -> int:
    services = {service.__name__: service for service in (github, gitlab, classroom50)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("service", choices=services)
    service = services[parser.parse_args(arguments).service]
    unset = [name for name in CLASSROOM50_VARIABLES if not os.environ.get(name)]
    if service is classroom50 and unset:
        parser.error(f"Classroom 50's runner has not set {', '.join(unset)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    return service(Marked(Path.cwd()))
