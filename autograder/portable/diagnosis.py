"""Names a mistake, but only on evidence."""

from collections import Counter
from collections.abc import Iterable

from .judge import Findings, Miss
from .paper import KnownMistake, Paper

# The share of telling cases on which a submission must behave as a faulty variant does.
WHOLE_AGREEMENT = 0.8
ONE_LINE_AGREEMENT = 0.9
# The share of a line's failures that must each show a cause directly.
DIRECT_SHARE = 0.8

GENERAL_MISTAKES = [
    KnownMistake(
        "not-implemented",
        "Not written yet",
        "Replace `raise NotImplementedError` with your own code.",
    ),
    KnownMistake(
        "syntax-error",
        "Python cannot read this function",
        "Mend the line shown; the slip may be just above it. The course uses Python 3.",
    ),
    KnownMistake(
        "missing-function",
        "The function is missing",
        "Keep the name, and the file, that the stub has.",
    ),
    KnownMistake(
        "undefined-name",
        "A name is not defined",
        "Look for a misspelling, a missing import, or a global that only your own demo sets.",
    ),
    KnownMistake(
        "import-not-allowed",
        "An import is not available",
        "Only the standard library and what the handout lists can be imported.",
    ),
    KnownMistake(
        "remembers-earlier-calls",
        "One call affects the next",
        "This case passes alone but fails after others. Look for a global, a class attribute or "
        "a default argument such as `seen=set()` that outlives a call.",
    ),
    KnownMistake(
        "changes-arguments",
        "It changes its arguments",
        "The caller will use them again. Keep your working data in variables of your own.",
    ),
]


def known_mistake(paper: Paper, slug: str) -> KnownMistake:
    return next(known for known in (*paper.mistakes, *GENERAL_MISTAKES) if known.slug == slug)


def diagnose(paper: Paper, findings: Findings) -> dict[str, str | None]:
    """For each failed line, the slug of the mistake behind it, where that can be told."""
    if not findings.misses:
        return {}
    lines = [line.name for line in paper.lines]
    tallies = {
        known.slug: {line: _tally(known, line, findings) for line in lines}
        for known in paper.mistakes
        if known.evidence
    }
    whole = _clear_best(
        ((slug, _agreement(tally.values())) for slug, tally in tallies.items()), WHOLE_AGREEMENT
    )

    def name(line: str) -> str | None:
        if whole and tallies[whole][line][0]:
            return whole
        # A submission with two mistakes resembles neither as a whole.
        alone = ((slug, _agreement([tally[line]])) for slug, tally in tallies.items())
        return _clear_best(alone, ONE_LINE_AGREEMENT)

    return {line: _shown_directly(misses) or name(line) for line, misses in findings.misses.items()}


def _shown_directly(misses: list[Miss]) -> str | None:
    ((slug, count),) = Counter(miss.verdict.mistake for miss in misses).most_common(1)
    return slug if count >= DIRECT_SHARE * len(misses) else None


def _tally(known: KnownMistake, line: str, findings: Findings) -> tuple[int, int]:
    """On how many cases the submission fails as the variants do, and on how many they differ."""
    evidence = known.evidence.get(line, {})
    failed = {miss.position: miss.verdict.digest for miss in findings.misses.get(line, ())}
    alike = unlike = 0
    for position in (evidence.keys() | failed.keys()) - findings.untried:
        digest = failed.get(position, "")
        if digest in evidence.get(position, ("",)):
            alike += bool(digest)
        elif position not in known.untried:
            unlike += 1
    return alike, unlike


def _agreement(tallies: Iterable[tuple[int, int]]) -> float:
    alike, unlike = map(sum, zip(*tallies, strict=True))
    return alike / (alike + unlike) if alike else 0


def _clear_best(scores: Iterable[tuple[str, float]], threshold: float) -> str | None:
    ranked = [*sorted(scores, key=lambda pair: -pair[1]), ("", 0.0), ("", 0.0)]
    (slug, best), (_, second) = ranked[:2]
    return slug if best >= threshold and best > second else None
