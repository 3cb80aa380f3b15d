"""The peers that are started once for each submission."""

import json
import re
import subprocess
from abc import abstractmethod
from pathlib import Path

from .grader import BIN, CHECK_SECONDS, Grader, write
from .processes import Command
from .task import CHECKS


class OneByOne(Grader):
    report = "results.json"

    @abstractmethod
    def words(self) -> list[object]:
        """The command that grades the `routes.py` of the current folder."""

    @abstractmethod
    def read_score(self, report: str) -> float: ...

    def commands(self, sources: dict[str, str], folder: Path) -> list[Command]:
        for student, source in sources.items():
            write(folder / student / "routes.py", source)
        return [Command(self.words(), folder / student) for student in sources]

    def score(self, student: str, folder: Path) -> float | None:
        path = folder / student / self.report
        report = path.read_text() if path.exists() else ""
        return self.read_score(report) if report else None


class Pytest(OneByOne):
    name, class_size, report = "pytest", 30, "log"

    def set_up(self) -> None:
        tests = "".join(f"def test_{c.name}():\n    {c.assertion}\n" for c in CHECKS)
        write(self.home / "test_routes.py", f"from routes import *\n{tests}")

    def words(self) -> list[object]:
        quickest = ["-q", "--tb=short", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
        return [BIN / "python", "-m", "pytest", *quickest, self.home / "test_routes.py"]

    def score(self, student: str, folder: Path) -> float | None:
        finished = re.search(r" in [\d.]+s", (folder / student / self.report).read_text())
        return super().score(student, folder) if finished else None

    def read_score(self, report: str) -> float:
        return sum(map(int, re.findall(r"(\d+) passed", report)))


class GradescopeUtils(OneByOne):
    name, class_size = "gradescope-utils", 200
    RUNNER = """\
import sys, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
sys.path.append(".")
suite = unittest.defaultTestLoader.discover(sys.path[0])
with open("results.json", "w") as results:
    JSONTestRunner(visibility="visible", stream=results).run(suite)
"""
    HEAD = """\
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from routes import *
class Routes(unittest.TestCase):
"""

    def set_up(self) -> None:
        tests = (f" @weight(1)\n def test_{c.name}(self):\n  {c.assertion}\n" for c in CHECKS)
        write(self.home / "test_routes.py", self.HEAD + "".join(tests))
        write(self.home / "run_tests.py", self.RUNNER)

    def words(self) -> list[object]:
        return [BIN / "python", self.home / "run_tests.py"]

    def read_score(self, report: str) -> float:
        return float(json.loads(report)["score"])


class Check50(OneByOne):
    name, class_size = "check50", 20
    CHECK = '''
@check50.check(timeout={seconds})
def {check.name}():
    """{check.name}"""
    if check50.py.import_("routes.py").{check.function}{check.arguments!r} != {check.expected!r}:
        raise check50.Failure("wrong answer")
'''

    def set_up(self) -> None:
        checks = (self.CHECK.format(check=check, seconds=CHECK_SECONDS) for check in CHECKS)
        write(self.home / "__init__.py", "import check50, check50.py\n" + "".join(checks))
        write(self.home / ".cs50.yml", "check50: true\n")

    def words(self) -> list[object]:
        offline = ["--dev", self.home, "--log-level", "error"]
        return [BIN / "check50", *offline, "--output", "json", "--output-file", self.report]

    def score(self, student: str, folder: Path) -> float | None:
        path = folder / student / self.report
        finished = path.exists() and '"results":' in path.read_text()
        return super().score(student, folder) if finished else None

    def read_score(self, report: str) -> float:
        return sum(bool(result["passed"]) for result in json.loads(report)["results"])


class Otter(OneByOne):
    name, class_size = "otter-grader", 4
    TEST = """\
from otter.test_files import test_case
OK_FORMAT = False
name = "{check.name}"
@test_case(points=1)
def test({check.function}):
    {check.assertion}
"""

    def set_up(self) -> None:
        for check in CHECKS:
            write(self.home / "tests" / f"{check.name}.py", self.TEST.format(check=check))
        subprocess.run([BIN / "otter", "generate"], cwd=self.home, check=True)

    def words(self) -> list[object]:
        return [BIN / "otter", "run", "--autograder", self.home / "autograder.zip", "routes.py"]

    def read_score(self, report: str) -> float:
        return sum(test.get("score", 0) for test in json.loads(report)["tests"])
