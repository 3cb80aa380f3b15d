"""Names a mistake, but only on evidence.

Either the checks saw it in the runs themselves, or the code fails as a known faulty variant does.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .judge import FailedTest, Findings, kind_of
from .question import Behaviour, Case, KnownMistake, PreparedQuestion
from .results import Diagnosis

SHOWN_SHARE = 0.9  # of a line's failures, which must each show the mistake
# Of the cases that either fails, the share on which the code must fail as the variants do.
AGREEMENT = 0.9
NEAREST_AGREEMENT = 0.7  # the same, for the closest variant alone, and for each line alone
FEW_OUTCOMES = 2  # on a line: so few ways to fail that mixing variants could give any pattern
LEAST_TELLING_CASES = 3
TELLING_CASES_PER_DIFFERENCE = 5

RESEMBLANCE = "Your code fails the tests in the same way as code that has this mistake."

GENERAL_MISTAKES = [
    KnownMistake(
        "not-implemented",
        "Not written yet",
        "Replace `raise NotImplementedError` with your own code.",
    ),
    KnownMistake(
        "syntax-error",
        "Python cannot read this function",
        "Fix the line shown, or the one just above it. The course uses Python 3.",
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
        "The module is not installed where your code is graded. See Limits, in the handout.",
    ),
    KnownMistake(
        "forbidden-name",
        "It uses a forbidden name",
        "The question earns nothing while your answer, or a helper of it, uses that name.",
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


class Match(NamedTuple):
    """How well a known mistake explains a program's failures. The greater is the better."""

    lines: int  # how many of the failed lines it explains
    nearest: float  # the agreement with its closest variant
    slug: str
    explained: frozenset[str]


def described(question: PreparedQuestion, slug: str, failures: list[FailedTest]) -> Diagnosis:
    """What a student is told of a line's mistake. A mere resemblance is called one."""
    known = next(known for known in (*question.mistakes, *GENERAL_MISTAKES) if known.slug == slug)
    resembles = known not in GENERAL_MISTAKES and _shown(failures) != slug
    hint = f"{RESEMBLANCE} {known.hint}".strip() if resembles else known.hint
    return Diagnosis(slug, known.title, hint)


def diagnose(question: PreparedQuestion, findings: Findings) -> dict[str, str | None]:
    """For each failed line, the slug of its mistake, where that can be told.

    A mistake that nothing explains can make later lines fail in any way. So after the first line
    that has no name, no resemblance counts.
    """
    if not findings.failures:
        return {}
    # Questions may share a check, and list only some of the mistakes that it can see.
    listed = {known.slug for known in (*question.mistakes, *GENERAL_MISTAKES)}
    shown = {line: _shown(failures) for line, failures in findings.failures.items()}
    slugs = {line: slug if slug in listed else None for line, slug in shown.items()}
    if set(slugs.values()) == {"not-implemented"}:
        return slugs
    seen, studied = findings.behaviour, question.studied_mistakes()
    matches = [m for known in studied if (m := _match(known, seen, question.cases))]
    in_order = sorted(question.lines, key=lambda line: not line.basic)
    named: list[str] = []
    for line in (line.name for line in in_order if line.name in slugs):
        fitting = [match for match in matches if line in match.explained]
        again = _best([match for match in fitting if match.slug in named])
        if not (slug := again or slugs[line] or _best(fitting)):
            break
        slugs[line] = slug
        named.append(slug)
    return slugs


def _shown(failures: list[FailedTest]) -> str | None:
    """The mistake that the checks themselves named, if they did so nearly every time."""
    ((slug, count),) = Counter(failure.mistake for failure in failures).most_common(1)
    return slug if count >= SHOWN_SHARE * len(failures) else None


def _best(matches: list[Match]) -> str | None:
    """The mistake that fits best, unless another fits as well."""
    best = max((match[:2] for match in matches), default=None)
    winners = [match.slug for match in matches if match[:2] == best]
    return winners[0] if len(winners) == 1 else None


def _match(known: KnownMistake, seen: Behaviour, cases: Sequence[Case]) -> Match | None:
    """Compare `seen` with a mistake's variants, on the lines that the closest of them fails.

    A student's style may mix those of several variants, so they meet `AGREEMENT` together. But
    variants that disagree would explain anything, so one of them must also come close alone.
    """
    if not known.behaviours:
        return None
    closest = max(known.behaviours, key=lambda one: _agreement([one], seen, _lines(one)))
    lines = _lines(closest)
    nearest = _agreement([closest], seen, lines)
    alike, unlike = _compared(known.behaviours, seen, lines)
    outcomes = Counter(line for line, _ in {(line, own) for (line, _), own in alike.items()})
    varied = max(outcomes.values(), default=0) > FEW_OUTCOMES
    if nearest < (NEAREST_AGREEMENT if varied else AGREEMENT):
        return None
    if len(alike) < AGREEMENT * (len(alike) + unlike):
        return None
    needed = max(LEAST_TELLING_CASES, TELLING_CASES_PER_DIFFERENCE * unlike)
    if _telling_cases(alike, seen.untried, cases) < needed:
        return None
    explained = frozenset(
        line for line in outcomes if _agreement([closest], seen, {line}) >= NEAREST_AGREEMENT
    )
    return Match(len(explained), nearest, known.slug, explained)


def _lines(behaviour: Behaviour) -> set[str]:
    return {line for line, _ in behaviour.failures}


def _agreement(variants: Sequence[Behaviour], seen: Behaviour, lines: set[str]) -> float:
    alike, unlike = _compared(variants, seen, lines)
    return len(alike) / (len(alike) + unlike) if alike else 0


def _compared(
    variants: Sequence[Behaviour], seen: Behaviour, lines: set[str]
) -> tuple[dict[tuple[str, int], str], int]:
    """The failures that `seen` shares with some variant, and how often it is like none of them.

    If a check says the same of every failure, that tells nothing, and the answers must agree too.
    """
    kinds = defaultdict[str, set[str]](set)
    for variant in variants:
        for (line, _), digest in variant.failures.items():
            kinds[line].add(kind_of(digest))

    def outcome(behaviour: Behaviour, place: tuple[str, int]) -> str:
        digest = behaviour.failures.get(place, "")
        return kind_of(digest) if len(kinds[place[0]]) > 1 else digest

    alike, unlike = {}, 0
    for place in set(seen.failures).union(*(variant.failures for variant in variants)):
        line, case = place
        if line in lines and case not in seen.untried:
            theirs = [outcome(one, place) for one in variants if case not in one.untried]
            if (own := outcome(seen, place)) not in theirs:
                unlike += bool(theirs)
            elif own:
                alike[place] = own
    return alike, unlike


def _telling_cases(
    shared: dict[tuple[str, int], str], untried: frozenset[int], cases: Sequence[Case]
) -> int:
    """Count the cases that differ from the usual outcome in their groups, on the best line.

    Many faulty programs fail every case in one way. Few fail the same ones and pass the same ones.
    """
    counts = [0]
    for line in {line for line, _ in shared}:
        groups = {cases[case].group for at, case in shared if at == line}
        outcomes = Counter(
            shared.get((line, position))
            for position, case in enumerate(cases)
            if case.group in groups and position not in untried
        )
        counts.append(outcomes.total() - max(outcomes.values()))
    return max(counts)
