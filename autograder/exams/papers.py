"""Draws papers, each with a code that leads back to it.

A code is `VERSION-TICKET-CHECK`, or `TICKET-CHECK` on a student's own paper. The problems come from
the ticket and the secret together, so a code is no use without the secret. The check is a digest of
the problems, which shows whether a paper that is drawn again is the same.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from autograder.common.errors import UsageError
from autograder.intake.names import safe_id, tagged
from autograder.intake.platforms.roster import Roster
from autograder.suite.case_store import CaseStore
from problem_bank.errors import BankError
from problem_bank.paper import Booklet, Question, can_print
from problem_bank.paper.booklet import letters
from problem_bank.pools import Gist, exam_problem, gist
from problem_bank.problem import OWN, Problem
from problem_bank.registry import Bank

from .plan import MAX_PAPERS, Heading, Plan

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"  # it spells no word, and no spreadsheet sees a number in it
TICKET, CHECK = 8, 4  # letters
RUN = 26  # each run of this many versions avoids repeating a problem
_CODE = re.compile(rf"([A-Z]{{0,3}})([{ALPHABET}]{{{TICKET}}})([{ALPHABET}]{{{CHECK}}})")


@dataclass(frozen=True)
class Seat:
    """Whom a paper is for: a version, or one student."""

    ticket: str
    file: str  # the name of its files, without a suffix
    version: str = ""
    student: str = ""
    name: str = ""


@dataclass(frozen=True)
class Paper:
    seat: Seat
    code: str
    questions: tuple[Question, ...]

    def booklet(self, heading: Heading) -> Booklet:
        """Return the paper to typeset. A name that the fonts cannot print is left blank."""
        student, name = (t if can_print(t) else "" for t in (self.seat.student, self.seat.name))
        return Booklet(
            **vars(heading),
            questions=self.questions,
            code=self.code,
            version=self.seat.version,
            student=student,
            name=name,
        )


def ticket_for(plan: Plan, student: str, store: CaseStore) -> str:
    """Return the ticket, which seeds a student's paper. With no student, all versions share it."""
    whose = [student.casefold()] if student else []
    return _spelled(store.seed("exam ticket", plan.name, plan.seed or "", *whose), TICKET)


def version_seats(plan: Plan, count: int, store: CaseStore) -> list[Seat]:
    return _versions(ticket_for(plan, "", store), count)


def roster_seats(plan: Plan, roster: Roster, store: CaseStore) -> list[Seat]:
    """Make a seat for each student. It depends only on their ID, so a new roster changes none."""
    if len(roster.people) > MAX_PAPERS:
        raise UsageError(f"{roster.source} lists more than {MAX_PAPERS:,} students.")
    seats: dict[str, Seat] = {}
    for person in roster.people:
        ticket = ticket_for(plan, person.key, store)
        file = safe_id(person.key)
        file = tagged(file, person.key) if file.casefold() in seats else file
        seats[file.casefold()] = Seat(ticket, file, "", person.key, person.name)
    return list(seats.values())


def batches(seats: Sequence[Seat]) -> list[Sequence[Seat]]:
    """Split the seats into groups whose papers can be drawn independently."""
    size = RUN if seats[0].version else 10
    return [seats[start : start + size] for start in range(0, len(seats), size)]


def draw_papers(
    plan: Plan,
    batch: Sequence[Seat],
    bank: Bank,
    store: CaseStore,
    kept: Callable[[Seat], Mapping[int, Problem]] = lambda seat: {},
) -> Iterator[Paper]:
    """Yield a paper for each seat. `kept` gives a seat's existing problems, by question number."""
    used: set[Gist] = set()
    for seat in batch:
        used = used if seat.version else set()
        questions, own = [], kept(seat)
        for number, slot in enumerate(plan.slots, 1):
            seed = _problem_seed(seat, number, store)
            try:
                problem = (
                    own.get(number)
                    or plan.fixed.get(number)
                    or exam_problem(bank[slot.kind], seed, slot.difficulty, used)
                )
            except BankError as error:
                raise UsageError(f"Question {number}: {error}") from None
            # Paper shows only how a trace ends, and the other frames are most of a problem's size.
            endings = tuple(replace(t, frames=t.frames[-1:]) for t in problem.traces)
            questions.append(Question(replace(problem, traces=endings), slot.points, slot.room))
            used.add(gist(problem))
        yield Paper(seat, _code(seat, questions, store), tuple(questions))


def contradicts_code(paper: Paper, store: CaseStore) -> bool:
    """Whether the paper was drawn from this secret, but its problems do not give its code."""
    from_this_secret = any(
        question.problem.seed.startswith(_problem_seed(paper.seat, number, store))
        for number, question in enumerate(paper.questions, 1)
    )
    return from_this_secret and _code(paper.seat, paper.questions, store) != paper.code


def _problem_seed(seat: Seat, number: int, store: CaseStore) -> str:
    return store.seed("exam problem", seat.ticket, seat.version, str(number))[:20]


def _code(seat: Seat, questions: Sequence[Question], store: CaseStore) -> str:
    fingerprints = (_printed(question.problem) for question in questions)
    check = _spelled(store.seed("exam check", *fingerprints), CHECK)
    return f"{seat.version}-{seat.ticket}-{check}".lstrip("-")


def _printed(problem: Problem) -> str:
    """Identify what a paper shows of a problem.

    An instructor's own question is identified without its key, so that the key can be corrected.
    """
    if problem.kind != OWN:
        return problem.fingerprint()
    asked = [(cell.type, getattr(cell, "texts", None)) for cell in problem.fields]
    return ascii((problem.statement, asked))


def redraw(plan: Plan, code: str, bank: Bank, store: CaseStore) -> Paper:
    """The paper that carries `code`, or an error: never a different paper."""
    if not (match := _CODE.fullmatch(bare_code(code))):
        raise UsageError(f"{code!r} is not a paper's code. One looks like B-KXQTMRVD-HZPD.")
    version, ticket, _ = match.groups()
    batch: Sequence[Seat] = [Seat(ticket, ticket)]
    if version:
        count = sum((ord(c) - ord("A") + 1) * 26**i for i, c in enumerate(reversed(version)))
        batch = batches(_versions(ticket, count))[-1]
    *_, paper = draw_papers(plan, batch, bank, store)
    if bare_code(paper.code) != match[0]:
        raise UsageError(
            f"{code} does not come from this exam file and secret. Check the code and the course. "
            "If the file, a kind or Arad has changed since, give the exam's folder in place of "
            "the file: its problems are stored there."
        )
    return paper


def bare_code(code: str) -> str:
    """Return a paper's code in capitals, with no spaces or punctuation."""
    return re.sub(r"[\W_]", "", code.upper())


def _versions(ticket: str, count: int) -> list[Seat]:
    names = (letters(index).upper() for index in range(count))
    return [Seat(ticket, safe_id(name), name) for name in names]


def _spelled(digest: str, length: int) -> str:
    number, base = int(digest, 16), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))
