"""Sets each student a problem on their own function, with a run of the same length for all."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import median

from autograder.portable.question import Case
from autograder.portable.student_code import StudentCode
from autograder.portable.tracing.recording import Recording, record_run
from autograder.portable.tracing.steps import Step
from autograder.suite.sampling import sample_with_recipes
from autograder.suite.staff_question import StaffQuestion
from problem_bank.problem import Problem

from .asking import LONGEST_ORDER, Watch, edits, moment, orders, worth_asking
from .listing import Listing, Place, is_predictable, paper_listing
from .posing import Edited, pose

INSTANCES = 300  # that are drawn for a class
SPREAD = 0.2  # by which a run may be shorter or longer than the aim, as a share of it
MOST_STEPS = 300  # that are recorded
_LONGEST_RUN = 200  # steps
_FEWEST_INSTANCES = 10
_MOST_TRIES, _MOST_FAILURES, _MOST_EDITS, _MOST_LAYOUTS = 40, 6, 15, 3  # for one student
_MOST_LINES = 60
_EDITED_STEPS = 0.5, 1.5  # shares of the aim


class Unsuitable(Exception):
    """No problem can be set on this code. The message says why."""


@dataclass(frozen=True)
class Instance:
    case: Case
    text: str
    steps: int  # that the reference takes


class Setter:
    """It draws fresh instances of one question, and knows how long the reference takes on each."""

    def __init__(self, question: StaffQuestion, reference: StudentCode, seed: str) -> None:
        self.question = question
        self.instances: list[Instance] = []
        self._suitable: list[Instance] = []
        for case in _fresh_cases(question, seed):
            if run := self._run(reference, case):
                right = question.run(case, question.right_reply(case))
                instance = Instance(case, question.draw(right, right).text, len(run.steps))
                self.instances.append(instance)
                self._suitable += [instance] * _can_be_followed(run)
        if len(self._suitable) < _FEWEST_INSTANCES:
            raise Unsuitable("too few of its cases give a run that a reader can follow by hand")
        self.aim = round(median(instance.steps for instance in self._suitable))
        self._uses = Counter[Instance]()

    def aim_at(self, sample: Iterable[StudentCode]) -> None:
        """Aim at the median length of these students' runs, and not of the reference's."""
        instances = self._suitable[:_FEWEST_INSTANCES]
        runs = (self._run(code, instance.case) for code in sample for instance in instances)
        if lengths := [len(run.steps) for run in runs if run and _can_be_followed(run)]:
            self.aim = round(median(lengths))

    def problem(self, code: StudentCode, seed: str, fits: Callable[[Problem], bool]) -> Problem:
        """Return a problem that `fits` on a page, or raise `Unsuitable`."""
        rng, too_long = Random(seed), 0
        for instance, run in self._runs_near_the_aim(code, rng):
            listing = paper_listing(code, run.listing)
            if not is_predictable(listing, run.steps):
                raise Unsuitable("it depends on chance, on a clock or on the order of a set")
            if len(listing) > _MOST_LINES or too_long == _MOST_LAYOUTS:
                raise Unsuitable("it does not fit on one page")
            if problem := self._ask(code, instance, run.steps, listing, rng):
                if fits(problem):
                    self._uses[instance] += 1
                    return problem
                too_long += 1
        raise Unsuitable(f"no run of about {self.aim} steps had enough to ask about")

    def _runs_near_the_aim(
        self, code: StudentCode, rng: Random
    ) -> Iterator[tuple[Instance, Recording]]:
        """Yield runs of about the right length.

        Instances that few other students have come first.
        """
        waiting, ratios, failures = rng.sample(self.instances, len(self.instances)), [1.0], 0
        for _ in range(min(_MOST_TRIES, len(waiting))):
            ratio = median(ratios[1:] or ratios)
            instance = min(waiting, key=lambda i: (self._miss(i.steps * ratio), self._uses[i]))
            waiting.remove(instance)
            if run := self._run(code, instance.case):
                ratios.append(len(run.steps) / instance.steps)
                if not self._miss(len(run.steps)):
                    yield instance, run
            elif (failures := failures + 1) == _MOST_FAILURES and len(ratios) == 1:
                raise Unsuitable("it does not run, or it takes too many steps")

    def _miss(self, steps: float) -> float:
        return max(abs(steps / self.aim - 1) - SPREAD, 0)

    def _run(
        self, code: StudentCode, case: Case, edited: dict[str, str] | None = None
    ) -> Recording | None:
        """Return the whole record of one call that returns, or else None."""
        run = record_run(
            self.question,
            code,
            case.marshalled,
            edited=edited,
            first=MOST_STEPS,
            most_events=10 * MOST_STEPS,
        )
        if not (run and run.reply and self.question.run(case, run.reply).returned):
            return None
        is_whole = [step.number for step in run.steps] == list(range(len(run.steps)))
        calls = sum(step.event == "call" and step.depth == 1 for step in run.steps)
        return run if is_whole and calls == 1 and len(run.steps) < MOST_STEPS else None

    def _ask(
        self,
        code: StudentCode,
        instance: Instance,
        steps: list[Step],
        listing: Listing,
        rng: Random,
    ) -> Problem | None:
        found = orders(steps, listing)
        if not (watches := worth_asking(found)):
            return None
        watch = watches[0]
        if not (asked := moment(steps, listing, watch.name, rng)):
            return None
        for place, line in edits(steps, listing, rng)[:_MOST_EDITS]:
            run = self._run(code, instance.case, _with_line(code, place, line))
            if run and (order := self._changed_order(run.steps, listing, watch, found[watch])):
                edited = Edited(place, line.strip(), order, run.steps)
                return pose(self.question, instance.text, listing, steps, watch, asked, edited)
        return None

    def _changed_order(
        self, steps: list[Step], listing: Listing, watch: Watch, before: list[str]
    ) -> list[str] | None:
        """Return the edited run's order, if it differs and is about as hard as on other papers."""
        order = orders(steps, listing).get(watch, [])
        low, high = (share * self.aim for share in _EDITED_STEPS)
        in_sight = all((step.file, step.line) in listing for step in steps)
        fair = in_sight and low <= len(steps) <= high and 3 <= len(order) <= LONGEST_ORDER + 2
        distinct = len({value.casefold() for value in order + before}) == len({*order, *before})
        return order if fair and distinct and order != before else None


def _can_be_followed(run: Recording) -> bool:
    listing = {(line.file, line.line): line.text for line in run.listing}
    has_order = bool(worth_asking(orders(run.steps, listing)))
    return has_order and len(run.steps) <= _LONGEST_RUN and is_predictable(listing, run.steps)


def _fresh_cases(question: StaffQuestion, seed: str) -> Iterator[Case]:
    """Yield cases that no kit or grading has had, from the first group that is drawn."""
    known = {case.marshalled for case in question.cases}
    for group in [group for group in question.groups if group.strategy is not None][:1]:
        for example, _ in sample_with_recipes(group.strategy, INSTANCES, seed):
            case = question.case(example, group.group, False)
            if case and case.marshalled not in known:
                known.add(case.marshalled)
                yield case


def _with_line(code: StudentCode, place: Place, line: str) -> dict[str, str]:
    """Return the text of the module that has `place`, with that line replaced."""
    file, number = place
    module = next(name for name, source in code.sources.items() if source.filename == file)
    lines = code.runnable_texts()[module].split("\n")
    indent = re.split(r"\S", lines[number - 1])[0]
    lines[number - 1] = indent + line.lstrip()
    return {module: "\n".join(lines)}
