"""Stand-ins for files whose questions are all dropped, so that given code still imports."""

import re
from collections.abc import Iterable

from .model import Assignment

PLACEHOLDER = '''"""Nothing to write here: your course does not set these questions."""


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)

    def not_set(*arguments, **options):
        raise SystemExit(f"This needs {name}, which your course does not set.")

    return not_set
'''


def placeholders(assignment: Assignment, given_sources: Iterable[str]) -> dict[str, str]:
    imports = re.findall(r"^\s*from \..*", "\n".join(given_sources), re.MULTILINE)
    imported = {f"{word}.py" for word in re.findall(r"\w+", " ".join(imports))}
    return {file: PLACEHOLDER for file in assignment.dropped_files if file in imported}
