"""Collects an assignment's tests with pytest, once, as functions to call for every student."""

import contextlib
import inspect
import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.portable.run import Run

# Some are slow to import, and the last would end the run with several full garbage collections.
_UNUSED_PLUGINS = ["cacheprovider", "debugging", "faulthandler", "junitxml", "unraisableexception"]


@dataclass(frozen=True)
class Collected:
    """One `@check` on one test."""

    name: str
    public: bool
    line: str
    of: tuple[str, ...]
    on: tuple[Any, ...]
    function: Callable[[Run], object]
    unless: tuple[str, ...] = ()
    inherited: bool = False


class _Collector:
    """A pytest plugin. It lets pytest set each test up, then keeps the call for later."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.found: list[Collected] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "check: counts towards a rubric line")

    def pytest_pycollect_makemodule(self, module_path: Path, parent: Any) -> pytest.Module:
        assignment = self.assignment

        class AssignmentModule(pytest.Module):
            def _getobj(self) -> ModuleType:
                return assignment.import_file(module_path)

        return AssignmentModule.from_parent(parent, path=module_path)

    def pytest_collect_directory(self, path: Path, parent: Any) -> pytest.Dir:
        return pytest.Dir.from_parent(parent, path=path)  # so pytest imports no `__init__.py`

    @pytest.fixture
    def run(self) -> None:
        """Stands in for the run that the judge will pass."""

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
        marks = list(pyfuncitem.iter_markers("check"))
        parameters = list(inspect.signature(pyfuncitem.obj).parameters)
        if not marks or parameters[:1] != ["run"]:
            pytest.fail("A test needs a @check(...), and `run` as its first argument.", False)
        others = {name: pyfuncitem.funcargs[name] for name in parameters[1:]}
        function = partial(pyfuncitem.obj, **others) if others else pyfuncitem.obj
        side = pyfuncitem.path.parent
        test = partial(Collected, pyfuncitem.name, side.name == "public", function=function)
        inherited = side.parent != self.assignment.folder
        self.found += [test(inherited=inherited, **mark.kwargs) for mark in marks]
        return True


def collect_tests(assignment: Assignment) -> list[Collected]:
    """Return the public tests, then the hidden ones, each in the order written."""
    folders = assignment.suite_folders
    files = [str(file) for folder in folders for file in sorted(folder.glob("test_*.py"))]
    if not files:
        return []
    # Nothing about the machine or the current folder may change what is graded.
    isolated = ["-c", os.devnull, f"--rootdir={assignment.folder}", "--noconftest"]
    quiet = ["-q", "-s", "--tb=short", *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS)]
    environment = {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
        "PYTEST_PLUGINS": "",
    }
    collector, report = _Collector(assignment), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(report):
        for name, value in environment.items():
            patch.setenv(name, value)
        status = pytest.main([*isolated, *quiet, *files], plugins=[collector])
    if status:
        raise UsageError(f"The tests of {assignment.name} do not load:\n{report.getvalue()}")
    return collector.found
