"""Has a worker compile a student's files, since a few lines can take a compiler gigabytes."""

import marshal
from binascii import a2b_base64
from collections.abc import Iterable

from .job import LOADING, CompileJob, RunJob
from .limits import SUBMISSION_SECONDS
from .source import BrokenBlock, Statement

MAX_SKIPPED_BLOCKS = 1  # in one file; at the next, the rest of the file is left out
MAX_WORKERS = 10

Compiled = tuple[list[Statement], list[BrokenBlock]]


def compile_files(files: Iterable[tuple[str, str]], run_job: RunJob) -> list[Compiled]:
    """Each file's statements, and the blocks that are left out. A file is a name and a text."""
    waiting, compiled = [(filename, text) for filename, text in files], list[Compiled]()
    skipped: dict[str, list[int]] = {}
    for _ in range(MAX_WORKERS):
        if not waiting:
            break
        block = 1
        for line in run_job(CompileJob(waiting, skipped), SUBMISSION_SECONDS).lines:
            if line.startswith(LOADING):
                block = int(line.removeprefix(LOADING))
            elif not line.startswith(b"["):  # that is the stopwatch's last word
                # This worker ran none of the student's code, so its reply can be unmarshalled.
                statements, broken = marshal.loads(a2b_base64(line))
                compiled.append((statements, [BrokenBlock(**fields) for fields in broken]))
                waiting, block = waiting[1:], 1
        if waiting:
            waiting[0] = _made_easier(*waiting[0], block, skipped)
    return compiled + [
        ([], [BrokenBlock.too_complex(filename, 1, text)]) for filename, text in waiting
    ]


def _made_easier(
    filename: str, text: str, block: int, skipped: dict[str, list[int]]
) -> tuple[str, str]:
    """The file for the next try, after a worker was stopped in the block on that line."""
    if filename not in skipped:
        skipped[filename] = []
        return filename, text
    skipped[filename].append(block)
    if len(skipped[filename]) > MAX_SKIPPED_BLOCKS:
        text = "\n".join(text.split("\n")[:block])
    return filename, text
