"""Runs a few lines in a real worker."""

import textwrap

from autograder.portable.question import Case, PreparedQuestion
from autograder.portable.source import compile_given
from autograder.portable.student_code import StudentCode, package_sources

QUESTION = PreparedQuestion("probe", "", "work.answer", None, 1, [], [], [], [])


def probe(sandbox, body, *arguments):
    (run,) = probe_each(sandbox, body, [arguments])
    return run


def probe_each(sandbox, body, calls, top=""):
    """The run of `body` on each tuple of arguments. `top` stands above it in its file."""
    source = f"import os, socket, sys\n{top}\ndef probe(*arguments):\n"
    source += textwrap.indent(textwrap.dedent(body), "    ")
    given = getattr(sandbox, "compile_given", compile_given)({"work/__init__.py": ""})
    sources = package_sources("work", {"answer.py": source})
    cases = [Case(arguments, None, "all", 0, True) for arguments in calls]
    replies = StudentCode("work", given, sources, sandbox.run).replies(QUESTION, cases)
    return [QUESTION.run(case, reply) for case, reply in zip(cases, replies, strict=True)]
