"""Names a mistake, but only on evidence."""

from collections import Counter
from collections.abc import Sequence

from .judge import FailedTest, Findings
from .question import Behaviour, KnownMistake, PreparedQuestion

# The share of telling cases on which a submission must behave as a faulty variant does.
WHOLE_AGREEMENT = 0.8
ONE_LINE_AGREEMENT = 0.9
NEAREST_AGREEMENT = 0.5
SHARED_FAILURES = 0.6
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
        "Look for a misspelling, an import that is missing or not allowed (see the notes), or a "
        "global that only your own demo sets.",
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


def known_mistake(question: PreparedQuestion, slug: str) -> KnownMistake:
    return next(known for known in (*question.mistakes, *GENERAL_MISTAKES) if known.slug == slug)


def diagnose(question: PreparedQuestion, findings: Findings) -> dict[str, str | None]:
    """For each failed line, the slug of the mistake behind it, where that can be told."""
    if not findings.failures:
        return {}
    seen = findings.behaviour
    possible = [known for known in question.mistakes if _could_be_part_of(known, seen)]
    whole = _closest(possible, seen, None, WHOLE_AGREEMENT)

    def resembled(line: str) -> str | None:
        if whole and _fails_on(whole, line):
            return whole.slug
        # A submission with two mistakes resembles neither as a whole.
        alone = _closest(possible, seen, line, ONE_LINE_AGREEMENT)
        # Unless another, that comes closer as a whole, may be behind this line too.
        nearest = _closest(possible, seen, None, NEAREST_AGREEMENT)
        doubted = nearest and nearest is not alone and _fails_on(nearest, line)
        return alone.slug if alone and not doubted else None

    return {
        line: _shown(failures) or resembled(line) for line, failures in findings.failures.items()
    }


def _fails_on(known: KnownMistake, line: str) -> bool:
    return any(at == line for variant in known.behaviours for at, _ in variant.failures)


def _shown(failures: list[FailedTest]) -> str | None:
    """The mistake that the checks themselves named, if they did so nearly every time."""
    ((slug, count),) = Counter(failure.mistake for failure in failures).most_common(1)
    return slug if count >= DIRECT_SHARE * len(failures) else None


def _could_be_part_of(known: KnownMistake, seen: Behaviour) -> bool:
    """A second mistake adds failures, but seldom takes those of the first away."""
    failed = {case for _, case in seen.failures} | seen.untried
    return any(
        sum(case in failed for _, case in variant.failures)
        >= SHARED_FAILURES * len(variant.failures)
        for variant in known.behaviours
    )


def _closest(
    mistakes: list[KnownMistake], seen: Behaviour, line: str | None, threshold: float
) -> KnownMistake | None:
    """The one mistake whose variants explain `seen`, on one line or on all.

    A student's style may mix those of several variants, so the threshold is met by them together.
    But variants that disagree would explain anything, so one of them must also come close alone.
    """
    ranked = []
    for known in mistakes:
        nearest = max((_agreement([one], seen, line) for one in known.behaviours), default=0)
        if nearest >= NEAREST_AGREEMENT and _agreement(known.behaviours, seen, line) >= threshold:
            ranked.append(((nearest, _agreement(known.behaviours, seen, None)), known))
    best = max((merit for merit, _ in ranked), default=None)
    winners = [known for merit, known in ranked if merit == best]
    return winners[0] if len(winners) == 1 else None


def _agreement(variants: Sequence[Behaviour], seen: Behaviour, line: str | None) -> float:
    """Of the cases that tell anything, the share on which `seen` fails as some variant does."""
    alike = unlike = 0
    for place in set(seen.failures).union(*(variant.failures for variant in variants)):
        at, case = place
        if line in (None, at) and case not in seen.untried:
            digest = seen.failures.get(place)
            theirs = [v.failures.get(place) for v in variants if case not in v.untried]
            if digest in theirs:
                alike += digest is not None
            elif theirs:
                unlike += 1
    return alike / (alike + unlike) if alike else 0
