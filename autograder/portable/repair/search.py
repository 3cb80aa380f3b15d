"""The search: one general edit, then a chain of them, then lines borrowed from right solutions."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from typing import NamedTuple

from .borrowing import borrowed_edits
from .candidates import general_edits
from .credit import is_one_small_edit, is_stub
from .declarations import declaration_edits
from .edits import Change, Edit, Place, Sources, Splice, changed, changes
from .screening import Screen
from .syntax import readable, restored, syntax_edits, without_broken_blocks
from .trials import Trials
from .version import Version

MAX_CHARACTERS, MAX_LINES = 60_000, 3000  # of all the student's files
MAX_PLACES = 3
MAX_CHAIN = 3

# Budgets, in the units of `Screen.work`.
_SINGLE_WORK, _CHAIN_WORK, _BORROWING_WORK = 700_000, 250_000, 300_000
_WHEN_MARKS_DEPEND = 2  # times the budget for single edits
_FURTHER_PLACES_WORK = 30_000
_PROPOSING_WORK = 20_000  # for making the edits to one version
_LINK_WORK = 70_000  # for each version of the program along a chain
_RARITY_OF_FURTHER_PLACES = 1  # beyond that of the first

Proposer = Callable[[Version], Iterable[Edit]]


class Repair(NamedTuple):
    """A change to the student's code with which the whole suite passed."""

    places: tuple[Place, ...]  # the likeliest first
    kinds: tuple[str, ...]  # of each edit that was made
    changes: tuple[Change, ...]  # none if they are borrowed, since those must not be shown
    borrowed: bool = False
    one_small_edit: bool = False  # general, and to a real attempt: this is what earns marks
    secret_changes: tuple[Change, ...] = ()  # those that are borrowed; these are only ever run


def find_repair(
    sources: Sources,
    failing: Collection[int],
    trials: Trials,
    *,
    asked: str = "",
    solutions: Sequence[str] = (),
    finished: Collection[str] = (),
    trusted: Collection[str] = (),
    forbidden: Collection[str] = (),
    leads: Sequence[Repair] = (),
    is_harmful: Callable[[Sequence[Change]], bool] = lambda changes: False,
    effort: float = 1,
    scores_nothing: bool = False,
) -> Repair | None:
    """The smallest repair found for a program that fails the cases `failing`, or None.

    `asked` is the name of the function or class that the cases call.
    `solutions` are the texts of right files to borrow from, once general edits have failed.
    `finished` names the given functions and those of the other questions: an edit that brings one
    into use earns nothing. The `trusted` ones are not known to be faulty, so they are tried last.
    No edit adds a `forbidden` name. `leads` are repairs that were found through other questions,
    and are tried first. No repair that `is_harmful` counts. `effort` scales every budget.
    If the program `scores_nothing`, most marks depend on a single edit, so more of those are tried.
    """
    if not failing or sum(map(len, sources.values())) > MAX_CHARACTERS:
        return None
    texts = readable({file: re.sub(r"\r\n?", "\n", text) for file, text in sources.items()})
    if texts is None or sum(text.count("\n") for text in texts.values()) > MAX_LINES:
        return None

    screen = Screen(trials, failing, lambda after: is_harmful(_changes(texts, after)))
    try:
        start = Version(screen, texts)
        search = _Search(start, asked, finished, trusted, frozenset(forbidden), effort)
        if is_stub(start.listings, start.evidence):
            return search.single(search.corrections, _SINGLE_WORK)  # one below it may not parse
        work = _SINGLE_WORK * (_WHEN_MARKS_DEPEND if scores_nothing else 1)
        general = search.following(leads) or search.single(search.general, work) or search.chained()
        return general or search.borrowing(solutions)
    except RecursionError:  # the code is nested more deeply than any answer is
        return None


@dataclass
class _Search:
    start: Version
    asked: str
    finished: Collection[str]
    trusted: Collection[str]
    forbidden: frozenset[str]
    effort: float

    def __post_init__(self) -> None:
        self.screen, self.partly_mended = self.start.screen, self.start

    def following(self, leads: Iterable[Repair]) -> Repair | None:
        """Whether a lead earns marks is judged again, on this question's code alone."""
        for lead in leads:
            if self.screen.passes_suite(changed(self.start.sources, lead.changes)):
                small = lead.one_small_edit and self._is_one_slip(lead.changes)
                return lead._replace(one_small_edit=small)
        return None

    def single(self, propose: Proposer, work: float) -> Repair | None:
        found = self._mending(self.start, propose(self.start), work, MAX_PLACES)
        if not found:
            return None
        earning = next((edit for edit in found if self._earns(self.start, edit)), None)
        shown = earning or found[0]
        places = [Place(edit.file, line) for edit in [shown, *found] for line in edit.lines]
        places += self._below_insertions(shown)
        made = _changes(self.start.sources, shown.apply(self.start.sources))
        return Repair(_first(places), (shown.kind,), made, one_small_edit=bool(earning))

    def _earns(self, version: Version, edit: Edit) -> bool:
        after = version.edited(edit)
        before = version.listings, version.evidence
        return is_one_small_edit(edit, before, (after.listings, after.evidence), self.finished)

    def _below_insertions(self, edit: Edit) -> Iterator[Place]:
        """A statement that is missing belongs as much to the line below it as to the one above."""
        text = self.start.sources[edit.file]
        for start, end, new in edit.splices:
            if start == end and new.endswith("\n") and text[start:].partition("\n")[0].strip():
                yield Place(edit.file, text.count("\n", 0, start) + 1)

    def chained(self) -> Repair | None:
        return self._chain(self.start, self.general, self._deadline(_CHAIN_WORK))

    def borrowing(self, solutions: Sequence[str]) -> Repair | None:
        def propose(version: Version) -> Iterable[Edit]:
            self.screen.work += _PROPOSING_WORK
            edits = borrowed_edits(version.listings, version.evidence, solutions)
            return filter(self._is_allowed, edits)

        if not solutions:
            return None
        deadline = self._deadline(_BORROWING_WORK)
        for version in dict.fromkeys([self.start, self.partly_mended]):
            if found := self._mending(version, propose(version), _BORROWING_WORK / 2):
                return self._chain_repair(version, found[0])
        return self._chain(self.start, propose, deadline + self.effort * _LINK_WORK)

    def general(self, version: Version) -> Iterator[Edit]:
        self.screen.work += _PROPOSING_WORK
        listings, evidence = version.listings, version.evidence
        edits = chain(
            *(declaration_edits(each, evidence, self.asked, self.finished) for each in listings),
            general_edits(listings, evidence, self.trusted, version.helpful),
        )
        return chain(self.corrections(version), filter(self._is_allowed, edits))

    def corrections(self, version: Version) -> Iterator[Edit]:
        return (edit for listing in version.listings for edit in syntax_edits(listing))

    def _is_allowed(self, edit: Edit) -> bool:
        words = (word for splice in edit.splices for word in re.findall(r"\w+", splice.text))
        return not self.forbidden or self.forbidden.isdisjoint(words)

    def _deadline(self, work: float) -> float:
        return self.screen.work + self.effort * work

    def _mending(
        self, version: Version, edits: Iterable[Edit], work: float, wanted: int = 1
    ) -> list[Edit]:
        """Edits with which the whole suite passes, each unlike the earlier ones."""
        found: list[Edit] = []
        deadline = self._deadline(work)

        def is_new(edit: Edit) -> bool:
            return not any(_is_like(edit, each) for each in found)

        def is_likely(edit: Edit) -> bool:
            return not found or edit.rarity <= found[0].rarity + _RARITY_OF_FURTHER_PLACES

        def room() -> float:
            return deadline - self.screen.work

        for survivors in version.batches(filter(is_new, takewhile(is_likely, edits)), room):
            for edit in version.confirmed(filter(is_new, survivors), deadline):
                found.append(edit)
                if len(found) == wanted:
                    return found
                # A statement that is added often only makes up for a wrong one nearby.
                further = _FURTHER_PLACES_WORK * (2 if edit.kind == "missing statement" else 1)
                deadline = min(deadline, self._deadline(further))
            if room() <= 0:
                break
        return found

    def _chain(self, version: Version, propose: Proposer, deadline: float) -> Repair | None:
        """Take the most promising step, look for an edit that finishes the work, and so on."""
        for step in version.steps()[: MAX_CHAIN - len(version.edits)]:
            if self.screen.work >= deadline:
                break
            try:
                better = version.edited(step.edit)
            except SyntaxError:  # the statement compiled alone, but not among the others
                continue
            if self.partly_mended is version:
                self.partly_mended = better
            if found := self._mending(better, propose(better), _LINK_WORK):
                return self._chain_repair(better, found[0])
            has_room = len(better.edits) + 1 < MAX_CHAIN
            if has_room and (repair := self._chain(better, propose, deadline)):
                return repair
        return None

    def _chain_repair(self, version: Version, last: Edit) -> Repair:
        sources, edits = self.start.sources, (*version.edits, last)
        made = changes(sources, last.apply(version.sources))
        for change in made[:MAX_PLACES] if version.edits else ():  # a later edit may replace it
            rest = [other for other in made if other is not change]
            fewer = changed(sources, rest)
            parses = all(without_broken_blocks(text) == text for text in fewer.values())
            if rest and parses and self.screen.passes_suite(fewer):
                made = rest
        borrowed = any(edit.borrowed for edit in edits)
        whole = _changes(sources, changed(sources, made))
        shown, secret = ((), whole) if borrowed else (whole, ())
        places = _first(chain((change.place for change in whole), *map(_replaced_lines, whole)))
        if borrowed or len(edits) != 2:
            small = False
        elif edits[0].kind == "syntax":  # the attempt can be measured only once it parses
            small = edits[0].lines == last.lines == (whole[-1].line,) and self._earns(version, last)
        else:
            small = self._is_one_slip(made)
        return Repair(places, tuple(edit.kind for edit in edits), shown, borrowed, small, secret)

    def _is_one_slip(self, made: Sequence[Change]) -> bool:
        """Two edits within one line count as one, as `min(beta, v)` for `max(alpha, v)` does."""
        match made:
            case [Change(file, line, old, new)] if max(len(old), len(new)) == 1:
                start = self.start.listing_of(file).line_start(line)
                was, now = ("".join(f"{each}\n" for each in lines) for lines in (old, new))
                splice = Splice(start, start + len(was), now)
                return self._earns(self.start, Edit(file, (splice,), (line,), "", 0))
        return False


def _changes(before: Sources, after: Sources) -> tuple[Change, ...]:
    old, new = ({file: restored(text) for file, text in each.items()} for each in (before, after))
    return tuple(changes(old, new))


def _is_like(edit: Edit, other: Edit) -> bool:
    """Whether the two are on one line, or add the same statement in different places."""
    if edit.kind == other.kind == "missing statement":
        return (
            edit.splices[0].text.strip() == other.splices[0].text.strip()
            or edit.lines == other.lines
        )
    return edit.file == other.file and not {*edit.lines}.isdisjoint(other.lines)


def _replaced_lines(change: Change) -> Iterator[Place]:
    return (
        Place(change.file, line)
        for line, text in enumerate(change.old, change.line)
        if text.strip()
    )


def _first(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(places))[:MAX_PLACES]
