"""Stand-ins for files whose questions are all dropped, so that given code still imports."""

from collections.abc import Iterable

from autograder.portable.helpers import imported_words

from .assignment import Assignment

PLACEHOLDER = '''"""Nothing to write here: your course does not set these questions."""


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)

    def not_set(*arguments, **options):
        raise SystemExit(f"This needs {name}, which your course does not set.")

    return not_set
'''


def placeholders(assignment: Assignment, given_sources: Iterable[str]) -> dict[str, str]:
    imported = {f"{word}.py" for source in given_sources for word in imported_words(source)}
    return {file: PLACEHOLDER for file in assignment.dropped_files if file in imported}
