"""Digests of submissions and of tests. Equal digests mean that a stored result still holds."""

import functools
import inspect
import marshal
import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import autograder
import problem_bank
from autograder.common.disk import AnyPath, digest, files_digest, files_in
from autograder.course.assignment import Assignment, Written
from autograder.course.package import given_sources, student_sources
from autograder.intake.files import Files
from autograder.intake.matching import Submission
from autograder.portable import plain
from autograder.portable.storage import cases_data, mistakes_data
from autograder.suite.case_store import released_files, suite_files
from autograder.suite.imports import code_digest, with_imports
from autograder.suite.load import Suite
from autograder.suite.staff_question import StaffQuestion

from .dependencies import Dependencies

# This key, among the questions' names, stands for all that is marked without running code.
REST = ""
# An address differs between runs, and the name of an assignment's package between folders.
_WHEREABOUTS = re.compile(r" at 0x\w+|<(?:class ')?\w+\.")


def submission_digest(files: Files) -> str:
    return digest(part for path in sorted(files) for part in (str(path), files[path]))


def first_version_digest(files: Files) -> str:
    """Return the digest that Arad 0.1.0 stored for these files. It read fewer kinds of file."""
    read = re.compile(r"answers.*\.txt|.*\.py|.*\.ipynb", re.IGNORECASE)
    return submission_digest({p: text for p, text in files.items() if read.fullmatch(p.name)})


def program_digest(submission: Submission) -> str:
    return digest([repr(submission)])


def kit_digest(assignment: Assignment) -> str:
    """Return a digest of all that decides how a student's files are made into a program."""
    files = assignment.student_files, student_sources(assignment), given_sources(assignment)
    return digest([repr(files)])


@functools.cache
def version_digest() -> str:
    return files_digest(files_in([Path(autograder.__file__).parent]))


def suite_digests(suite: Suite) -> dict[str, str]:
    """Digest, for each question, all that decides which lines pass. Points do not count."""
    assignment = suite.assignment
    common = digest(_common(assignment))
    code = Dependencies(assignment)
    digests = {
        prepared.name: digest([common, *_own(prepared, code)]) for prepared in suite.questions
    }
    if assignment.written:
        bank = files_in([Path(problem_bank.__file__).parent, *assignment.own_kinds])
        marking = digest([common, files_digest(bank)])
        digests |= {each.name: digest([marking, *_problem(each)]) for each in assignment.written}
    worth = [(question.name, float(question.points)) for question in assignment.written]
    return digests | {REST: digest([repr(worth)])}


def problem_file(question: Written) -> Path | None:
    path = Path(question.problem or "")
    return path if path.is_absolute() and os.path.isfile(path) else None  # noqa: PTH113


def _problem(question: Written) -> Iterator[str | bytes]:
    yield repr((question.kind, question.seed, question.difficulty, question.versions))
    yield files_digest(released_files(question))
    if question.kind.lower().endswith(".json"):
        yield files_digest(files_in([Path(question.kind)]))
    file = problem_file(question)
    yield files_digest([file]) if file else question.problem or ""


def _common(assignment: Assignment) -> Iterator[str | bytes]:
    yield repr((sys.version_info[:2], assignment.name, assignment.allowed_imports))
    yield repr(assignment.locate == "nowhere")
    given = given_sources(assignment)
    # Which questions the package exports matters only to some programs, whose digests cover it.
    for file in assignment.student_files:
        exported = rf"^(from \.{re.escape(file[:-3])} import) .*"
        given["__init__.py"] = re.sub(exported, r"\1", given["__init__.py"], flags=re.MULTILINE)
    yield repr(given)
    reached = with_imports(suite_files(assignment))
    yield code_digest(shared_files(assignment, reached))
    folders = tuple(str(each.folder) for each in assignment.lineage)
    own = (source for file, source in reached.items() if file.startswith(folders))
    yield from _libraries(set(assignment.allowed_imports).union(*(each.packages for each in own)))


def shared_files(assignment: Assignment, reached: Iterable[str]) -> Iterator[AnyPath]:
    """Yield the files of the grader and of the suite on which any question may depend."""
    yield from files_in([Path(__file__).parent])
    folders = [at for each in assignment.lineage for at in (each.folder, each.reference_folder)]
    traced = tuple(f"{folder}{os.sep}" for folder in folders)
    for file in reached:
        # No test imports these: pytest loads a conftest, and a worker loads a harness.
        loaded = file.rpartition(os.sep)[2].startswith(("harness", "conftest"))
        if loaded or not file.endswith(".py") or not file.startswith(traced):
            yield file  # `Dependencies` traces the others, question by question


def _libraries(names: Iterable[str]) -> Iterator[str]:
    """Yield the version of each installed library, or the code of a module that has no version."""
    # Hypothesis only makes the cases, which have their own digest, and pytest only collects tests.
    for name in sorted(set(names) - {"hypothesis", "pytest"} - sys.stdlib_module_names):
        try:
            yield metadata.version(name)
        except metadata.PackageNotFoundError:
            spec = find_spec(name.partition(".")[0])
            if spec and spec.origin and spec.has_location:
                yield code_digest([spec.origin])


def _own(question: StaffQuestion, code: Dependencies) -> Iterator[str | bytes]:
    lines = [(line.name, line.basic, line.repeatable) for line in question.lines]
    tests = [(test.name, test.line, test.groups, test.unless) for test in question.tests]
    yield repr((question.module, question.harness, float(question.seconds), lines, tests))
    yield repr(question.forbidden)
    yield repr(
        [rubric.switched_off for rubric in code.assignment.rubrics if rubric.name == question.name]
    )
    yield _spelt_out([cases_data(question.cases), mistakes_data(question.mistakes)])
    yield from code.of_tests({test.name.partition("[")[0] for test in question.tests})
    variants = [variant for each in question.authored.mistakes for variant in each.variants]
    parts = [part for variant in variants for part in _with_bound_values(variant)]
    yield _WHEREABOUTS.sub("", repr(parts))
    homes = map(inspect.getmodule, [getattr(question.draw, "func", question.draw), *parts])
    files = dict.fromkeys(Path(getattr(home, "__file__", None) or "") for home in homes)
    folders = [each.folder for each in code.assignment.lineage]
    yield from code.of_files(file for file in files if any(map(file.is_relative_to, folders)))


def _with_bound_values(value: object) -> Iterator[object]:
    """Yield a faulty variant, and the settings with which it was made from a general one."""
    yield value
    if isinstance(value, functools.partial):
        for each in (value.func, *value.args, *value.keywords.values()):
            yield from _with_bound_values(each)
    elif inspect.isclass(value):
        for method in filter(inspect.isfunction, vars(value).values()):
            yield from _with_bound_values(method)
    elif inspect.isfunction(value) and value.__closure__:
        yield from inspect.getclosurevars(value).nonlocals.values()


def _spelt_out(data: object) -> str | bytes:
    """Serialise data the same way in every process. This version of marshal also sorts sets."""
    try:
        return marshal.dumps(data, 2)  # type: ignore[arg-type]
    except ValueError:  # a key holds an `Opaque`, which marshal cannot write
        return plain.dumps(data)
