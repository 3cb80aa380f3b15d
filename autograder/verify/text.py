"""A verification, for the terminal."""

import json
import textwrap
from collections.abc import Iterator

from autograder.portable.text import Styled

from .expectations import EQUIVALENTS, Mutant
from .plan import Report

NEVER_NAMED = (
    "loses marks, but none of its variants is given its name. For that, a variant needs at least "
    "three cases on which it fails in a way of its own."
)


def report_lines(report: Report, *, with_equivalents: bool = False) -> Iterator[Styled]:
    """List the details first, so that the summary stays on the screen."""
    for claim, results in report.claims.items():
        for subject, fault in results:
            if fault:
                yield "bad", f"{subject} (expected: {claim.lower()})"
                yield "", textwrap.indent(fault, "    ") + "\n"
    for mutant, reason in report.equivalent if with_equivalents else ():
        yield from _diff("Equivalent", mutant, reason)
    for mutant, trouble in report.troubles:
        yield from _diff("Mutant", mutant, trouble)
    for mutant in report.survivors:
        yield from _diff("Survivor", mutant)
    if report.survivors:
        yield from _advice(report.survivors[0])
    for within, _, after in report.stale:
        yield "hint", f"{EQUIVALENTS} lists a mutant of {within} that is not made: {after}"
    yield from (("hint", f"{mistake} {NEVER_NAMED}") for mistake in report.never_named)
    yield from _summary(report)


def _diff(label: str, mutant: Mutant, remark: str = "") -> Iterator[Styled]:
    yield "", f"{label}: {mutant.file}, line {mutant.line}, in {mutant.within}"
    lines = textwrap.dedent("\n".join([*mutant.before, *mutant.after])).split("\n")
    yield from (("bad", f"  - {line}") for line in lines[: len(mutant.before)])
    yield from (("good", f"  + {line}") for line in lines[len(mutant.before) :])
    yield "", textwrap.indent(remark and remark + "\n", "    ")


def _advice(mutant: Mutant) -> Iterator[Styled]:
    yield "hint", "A survivor earns full marks. If it is wrong, add a case that shows it."
    yield "hint", f"If it is still a correct solution, say why in {EQUIVALENTS}, like this:\n"
    yield "", "[[mutant]]"
    for key, value in zip(("in", "from", "to"), mutant.identity, strict=True):
        yield "", f"{key} = {json.dumps(value, ensure_ascii=False)}"
    yield "", 'reason = ""\n'


def _summary(report: Report) -> Iterator[Styled]:
    for claim, results in report.claims.items():
        passed = sum(not fault for _, fault in results)
        yield _verdict(passed == len(results), f"{claim}: {passed} of {len(results)}")
    open_ = len(report.survivors) + len(report.troubles)
    if total := report.killed + open_ + len(report.equivalent):
        said = f"Mutants are killed: {report.killed} of {total}"
        others = {
            "recorded as equivalent": len(report.equivalent),
            "survived": len(report.survivors),
            "to look into": len(report.troubles),
        }
        said += "".join(f"; {count} {label}" for label, count in others.items() if count)
        yield _verdict(not open_, said)


def _verdict(good: bool, text: str) -> Styled:
    return ("good", f"ok    {text}") if good else ("bad", f"FAIL  {text}")
