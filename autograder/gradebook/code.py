"""The files of a submission that a person reads, under the names that feedback gives them."""

from contextlib import suppress

from autograder.intake.files import Files, of_kind
from autograder.intake.kinds import FileKind
from autograder.intake.matching import Matcher
from autograder.intake.notebooks.cells import Unreadable, plain_text, read_cells


def readable_code(matcher: Matcher, files: Files) -> dict[str, str]:
    """Return the text of each file that was worked on. A notebook's cells are files here."""
    code = _graded_python(matcher, of_kind(files, FileKind.PYTHON))
    for path, text in of_kind(files, FileKind.NOTEBOOK).items():
        with suppress(Unreadable):
            name = str(path) if f"{path.name}, cell " in " ".join(code) else path.name
            code |= {cell.label: cell.text for cell in read_cells(name, text) if cell.is_code}
    for path, text in of_kind(files, FileKind.SHEET, FileKind.TEXT).items():
        if path.name not in matcher.kit_names:
            code[str(path)] = text
    return {plain_text(name): plain_text(text) for name, text in code.items() if text.strip()}


def _graded_python(matcher: Matcher, files: Files) -> dict[str, str]:
    """Return the graded files, followed by any others that could hold an answer."""
    try:
        submission = matcher.match(files)
    except Exception:  # grading met the same, so a person must choose among all the files
        return {str(path): text for path, text in files.items()}
    stubs = {text.strip() for text in matcher.stubs.values()}
    graded = dict(file for file in submission.sources.values() if file.text.strip() not in stubs)
    unread = (path for paths in submission.unread.values() for path in paths if path in files)
    return graded | {f"{path} (not graded)": files[path] for path in unread}
