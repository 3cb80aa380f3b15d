"""Compiles an assignment's own modules in a worker, whose bytecode differs from the judge's."""

import marshal
from binascii import b2a_base64
from typing import NamedTuple

from autograder.portable.job import Send
from autograder.portable.limits import SUBMISSION_SECONDS
from autograder.portable.source import compile_given
from autograder.portable.stopwatch import Stopwatch


class CompileGivenJob(NamedTuple):
    """It answers with one line, which holds all the modules."""

    sources: dict[str, str]
    seconds: float = SUBMISSION_SECONDS

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        units = {name: tuple(unit) for name, unit in compile_given(self.sources).items()}
        send(b2a_base64(marshal.dumps(units), newline=False))
