"""The Gradescope zip: Arad, one assignment as the course sets it, and the class's hidden cases."""

import json
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from autograder.common.disk import drafting
from autograder.common.errors import UsageError
from autograder.course.assignment import PARENT, SETTINGS, Assignment, Written
from autograder.suite.case_store import CaseStore, intact_body
from autograder.suite.imports import ARAD

from .packaging import arad_files, fixed_file, folder_files, package_files

FORMAT = 1
DESCRIPTION = "assignment.json"
SCRIPTS = ("setup.sh", "run_autograder")

_ADAPTER = TypeAdapter(Assignment)


def write_gradescope_zip(assignment: Assignment, store: CaseStore, out: Path) -> None:
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise UsageError(f"--out must name a zip to write, such as {assignment.name}.zip.")
    if out.exists() and not _is_ours(out):
        raise UsageError(f"{out} exists, and is not an autograder of Arad's. Choose another --out.")
    library = arad_files(with_assignments=False, also_required=assignment.allowed_imports)
    top = assignment.reference.partition(".")[0]
    if not assignment.reference_folder.is_relative_to(assignment.folder) and top not in ARAD:
        library |= package_files(top)
    files = {name: fixed_file(name) for name in SCRIPTS}
    files |= {f"lib/{path}": content for path, content in library.items()}
    files |= _assignment_files(assignment) | _cases(assignment, store)
    with drafting(out) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would be ignored
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def read_bundle(source: Path) -> tuple[Assignment, CaseStore]:
    """Read what `write_gradescope_zip` packed, from the folder where it was unpacked."""
    described = _ADAPTER.validate_python(json.loads((source / DESCRIPTION).read_bytes())["set"])
    written = [
        replace(question, problem=str(source / question.problem))
        if question.problem and question.problem.startswith("problems/")
        else question
        for question in described.written
    ]
    assignment = replace(
        described,
        folder=source / described.folder,
        parent=described.parent and replace(described.parent, folder=source / PARENT),
        own_kinds=tuple(source / folder for folder in described.own_kinds),
        written=tuple(written),
    )
    store = CaseStore(source / "store")
    if not intact_body(store.cases_file(assignment)):
        raise UsageError("The zip was edited or damaged, so its cases do not fit. Make it again.")
    return assignment, store


def _is_ours(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return DESCRIPTION in archive.namelist()


def _assignment_files(assignment: Assignment) -> dict[str, bytes]:
    """List only the files that grading reads, and so leave out samples and anything else."""
    files = {}
    for each in assignment.lineage:
        place = "assignment" if each is assignment else PARENT
        for path in [each.folder / SETTINGS, *each.folder.glob("*.py")]:
            files[f"{place}/{path.name}"] = path.read_bytes()
        for part in ("public", "hidden", each.reference):
            files |= folder_files(each.folder / part, f"{place}/{part}")
    kinds = tuple(Path(f"kinds/{number}") for number in range(len(assignment.own_kinds)))
    for folder, packed in zip(assignment.own_kinds, kinds, strict=True):
        files |= folder_files(folder, packed.as_posix())
    written = tuple(_with_its_file(question, files) for question in assignment.written)
    moved = replace(assignment, folder=Path("assignment"), own_kinds=kinds, written=written)
    if assignment.parent:
        moved = replace(moved, parent=replace(assignment.parent, folder=Path(PARENT), written=()))
    described = _ADAPTER.dump_python(moved, mode="json")
    described["own_kinds"] = [folder.as_posix() for folder in kinds]
    description = {"format": FORMAT, "set": described}
    return files | {DESCRIPTION: json.dumps(description, indent=1).encode()}


def _with_its_file(question: Written, files: dict[str, bytes]) -> Written:
    """If a question's problem is typed in a file, add that file to `files`."""
    problem = question.problem
    if problem and Path(problem).is_absolute():
        path = Path(problem)
        problem = f"problems/{question.name}/{path.name}"
        files[problem] = path.read_bytes()
    return replace(question, problem=problem, where=f"written.{question.name}")


def _cases(assignment: Assignment, store: CaseStore) -> dict[str, bytes]:
    """Pack the cases with a secret of their own, so that the zip does not hold the course's."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "secret").write_text(store.seed("gradescope", assignment.name), "utf-8")
        packed = CaseStore(home)
        packed.write(packed.cases_file(assignment), store.read(store.cases_file(assignment)))
        return folder_files(home, "store")
