"""Writes `similarity/`: each student's own code, and the pairs that are most alike."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from autograder.common.disk import digest, files_digest, files_in, path_from
from autograder.common.errors import UsageError
from autograder.common.sheets import write_sheet
from autograder.grading.batch import Batch
from autograder.grading.digests import submission_digest
from autograder.intake.entries import Entry
from autograder.intake.files import Files, Refused
from autograder.intake.matching import Matcher
from autograder.intake.names import safe_id
from autograder.intake.platforms.downloads import read_download
from autograder.portable.results import QuestionResult

from . import leads
from .scores import LEAD, Pair, rank_pairs

_LONGEST_STEM = 60  # characters, of up to four bytes: a file's name holds 255
_NO_ANSWER = ("not-implemented", "missing-function", "syntax-error")


class Folder(Protocol):
    """The output folder, which remembers what each of its own folders was written from."""

    path: Path

    def is_current(self, place: Path, inputs: str) -> bool: ...
    def set_current(self, place: Path, inputs: str) -> None: ...
    def write(self, path: Path, content: bytes) -> None: ...


class _Work(NamedTuple):
    digest: str
    read: Callable[[], Files]


def write_similarity(
    folder: Folder, batch: Batch, entries: Iterable[Entry], earlier_terms: Mapping[str, str]
) -> list[str]:
    """Bring `similarity/` up to date, and return what to tell staff."""
    matcher, root = batch.grader.matcher, folder.path / leads.FOLDER
    graded = _graded(batch, entries)
    works = {
        root / leads.SUBMISSIONS / student: _Work(files, partial(batch.result_store.files, files))
        for student, files in graded.items()
    }
    notices = []
    for term, named in earlier_terms.items():
        path = path_from(folder.path, named)
        try:
            works |= _earlier_works(path, root / leads.EARLIER / safe_id(term), matcher)
        except (UsageError, OSError) as error:
            notices.append(f"The work of {term} was not searched for copies. {error}")
    _write(root / leads.STARTER, matcher.stubs)
    _write(root / leads.GIVEN, matcher.given)
    with batch.result_store.database:
        _write_code(folder, batch, works)
        inputs = [batch.kit, *(f"{p.relative_to(root)} {w.digest}" for p, w in works.items())]
        if batch.questions_run or batch.result_store.stamp(leads.PAIRS) != _stamp(root, inputs):
            _write_pairs(folder, {student: _failures(batch, student) for student in graded})
            batch.result_store.set_stamp(leads.PAIRS, _stamp(root, inputs))
    if count := sum(pair.score >= LEAD for pair in leads.read_pairs(folder.path)):
        notices.append(f"Pairs that are alike enough for a look: {count}. See {root / leads.PAIRS}")
    return notices


def _graded(batch: Batch, entries: Iterable[Entry]) -> dict[str, str]:
    """The digest of each submission that was read, under one of its authors' IDs."""
    first: dict[tuple[bool, str], str] = {}
    for entry in entries:
        if entry.student in batch.submissions:
            first.setdefault((bool(entry.team), entry.team or entry.student), entry.student)
    return {student: batch.submissions[student] for student in first.values()}


def _earlier_works(path: Path, place: Path, matcher: Matcher) -> dict[Path, _Work]:
    """Read an earlier term's output folder, or its download."""
    if not path.exists():
        raise UsageError(f"{path} does not exist.")
    if (code := path / leads.FOLDER / leads.SUBMISSIONS).is_dir():
        path = code
    works = {}
    for entry in read_download(path, {Path(name).stem for name in matcher.stubs})[1]:
        try:
            works[place / entry.student] = _Work(submission_digest(entry.read()), entry.read)
        except Refused:
            continue
    return works


def _write_code(folder: Folder, batch: Batch, works: Mapping[Path, _Work]) -> None:
    for place in leads.code_folders(folder.path / leads.FOLDER).values():
        if place not in works:
            shutil.rmtree(place, ignore_errors=True)
    for place, work in works.items():
        if not folder.is_current(place, work.digest + batch.kit):
            _write(place, _own_code(batch.grader.matcher, work.read()))
            if place.exists():
                folder.set_current(place, work.digest + batch.kit)


def _stamp(root: Path, inputs: Sequence[str]) -> str:
    files = files_in([Path(__file__).parent, root / leads.PAIRS, root / leads.FAILURES])
    return digest([*inputs, files_digest(files)])


def _write_pairs(folder: Folder, failures: dict[str, dict[str, str]]) -> None:
    root = folder.path / leads.FOLDER
    profiler = leads.profiler_for(root)
    profiles = {}
    for name, place in leads.code_folders(root).items():
        profiles[name] = profiler.profile(leads.read_code(place))
        profiles[name].failures.update(map(hash, failures.get(name, {}).items()))
    pairs = rank_pairs(profiles, earlier=profiles.keys() - failures.keys())
    write_sheet(root / leads.PAIRS, [Pair._fields, *((*p[:2], f"{p.score:.3f}") for p in pairs)])
    folder.write(root / leads.FAILURES, json.dumps(failures, sort_keys=True).encode())


def _failures(batch: Batch, student: str) -> dict[str, str]:
    """Return a digest of how each programming question goes wrong, if it does."""
    questions = batch.result(student).questions
    found = {q.name: list(_wrong_answers(q)) for q in questions if q.name in batch.questions}
    return {name: digest(answers) for name, answers in found.items() if answers}


def _wrong_answers(question: QuestionResult) -> Iterator[str]:
    for line in question.lines:
        is_blank = line.mistake and line.mistake.slug in _NO_ANSWER
        if line.failed_cases and line.counterexample and not is_blank:
            yield f"{line.name} {line.failed_cases} {line.counterexample.message}"


def _own_code(matcher: Matcher, files: Files) -> dict[str, str]:
    """Return only the files that were worked on, each once."""
    try:
        sources = matcher.match(files).sources
    except Exception:  # grading met the same, and it is listed with the marks
        return {}
    own: dict[str, str] = {}
    for module, file in sources.items():
        name = module.removeprefix(f"{matcher.package}.")[-_LONGEST_STEM:] + ".py"
        by_arad = name in matcher.stubs and not file.filename.endswith(".py")  # for a notebook
        if not by_arad and file.text.strip() != matcher.stubs.get(name, "").strip():
            own.setdefault(file.text, name)  # one file may answer for several
    return {name: text for text, name in own.items()}


def _write(place: Path, files: dict[str, str]) -> None:
    shutil.rmtree(place, ignore_errors=True)
    for name, text in files.items():
        place.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(text, "utf-8", errors="replace")
