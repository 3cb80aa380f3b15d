"""Finds the statements that make up each answer, wherever in a notebook they are.

An answer is a question's definition and all that it needs. Nothing else is ever run, so checks,
demonstrations and leftovers cost nothing. An answer counts as it stood at its check cell.
"""

import builtins
import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from autograder.portable.dependencies import DEFINITIONS, reachable

from .cells import Cell, Unreadable
from .statements import Statement, statements_of, with_aliased

MAX_NAMES = 5000  # that are set or changed outside functions

Answer = dict[str, tuple[Statement, ...]]  # for each name that it needs, what gives it its value

_CHECK = re.compile(r"""\bcheck\(\s*["'](\w+)["']""")
_LOOK_UP_ANY_NAME = {"globals", "eval", "exec"}
_FIXED = (*DEFINITIONS, "import")


class _Check(NamedTuple):
    """The moment at which a question was checked."""

    cells: Sequence[Cell]
    position: tuple[int, int]
    run: int  # 0 if the counts are not known

    def saw(self, statement: Statement) -> bool:
        """Return whether the statement stands above this check, or was run before it."""
        return statement.position <= self.position or 0 < self.cells[statement.cell].run < self.run

    def undone(self, change: Statement, setting: Statement) -> bool:
        """Return whether `setting` was run again after `change` and before this check."""
        changed, set_again = self.cells[change.cell].run, self.cells[setting.cell].run
        return change.cell > setting.cell and 0 < changed < set_again <= self.run


class Notebook:
    """`opening` is the code of the released notebook's first cell, in case that was deleted."""

    def __init__(self, cells: Sequence[Cell], questions: Collection[str], opening: str) -> None:
        self.questions = set(questions)
        self.cells = [Cell("the opening cell", opening), *_without_copies(cells)]
        self.statements = [s for n, cell in enumerate(self.cells) for s in statements_of(cell, n)]
        if len({n for s in self.statements for n in s.binds | s.stores_in}) > MAX_NAMES:
            raise Unreadable(f"sets more than {MAX_NAMES:,} global names")
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        self.changers: dict[str, list[Statement]] = defaultdict(list)
        self.checks: dict[str, list[Statement]] = defaultdict(list)  # by question
        self.aliases: dict[str, set[str]] = defaultdict(set)
        for statement in self.statements:
            self._index(statement)
        self.variables, self.classes = self._bound_by("other"), self._bound_by("class")
        self.best = {name: self._likeliest(name, found) for name, found in self.binders.items()}
        self._add_changers()
        self.homes = {name: self._home(name) for name in questions if self.binders.get(name)}

    def _index(self, statement: Statement) -> None:
        for name in statement.binds:
            if name not in statement.uses_now or statement.kind == "function":
                self.binders[name].append(statement)
            elif name not in statement.calls & self.questions or statement.has_lambda:
                self.changers[name].append(statement)  # unlike `f = f(1)`, which is a trial
        for question in _CHECK.findall(statement.text):
            self.checks[question].append(statement)
        if not (statement.binds | statement.calls) & self.questions:
            for name, shared in statement.aliases.items():
                self.aliases[name] |= shared

    def _add_changers(self) -> None:
        """Record a change made through an alias as a change to the original name too."""
        changed: set[str] = set()
        for statement in self.statements:
            direct = self._changed_by(statement)
            names = direct | self._changeable(with_aliased(direct, self.aliases))
            changed |= names
            for name in names:
                self.changers[name].append(statement)
        for statement in self.statements:  # one alias may refer to several values in turn
            if statement.kind == "other" and not statement.calls & self.questions:
                for alias in changed & statement.aliases.keys():
                    for name in self._changeable(statement.aliases[alias]) - statement.binds:
                        self.changers[name].append(statement)

    def answered(self) -> list[str]:
        """Return the questions for which there is more than a stub."""
        return [name for name in self.homes if not all(map(self._is_blank, self.best[name]))]

    def rivals(self, question: str) -> list[Cell]:
        """Return the other cells that give a different answer to `question`."""
        best, home = self.best[question], self.homes[question]
        graded = {statement.text for statement in best if statement.cell == home}
        return [self.cells[s.cell] for s in best if s.cell != home and s.text not in graded]

    def answer(self, question: str) -> Answer:
        check = self._check(question)
        settings = tuple(
            each
            for each in self.statements
            # An import applies to the whole notebook, unless execution counts show otherwise.
            if _is_setting(each) and (check.saw(each) or (each.kind == "star" and not check.run))
        )
        answer: Answer = {"": settings}
        wanted = [question, *(name for each in settings for name in each.uses)]
        followed: set[Statement] = set()
        while wanted:
            if (name := wanted.pop()) in answer:
                continue
            answer[name] = self._giving(name, question, check)
            wanted += [used for each in answer[name] if each not in followed for used in each.uses]
            followed.update(answer[name])
            if name in _LOOK_UP_ANY_NAME:
                wanted += [n for s in self.statements if s.kind in DEFINITIONS for n in s.binds]
        return answer

    def _giving(self, name: str, question: str, check: "_Check") -> tuple[Statement, ...]:
        """Return the statements that set `name` and then change it, as `question` sees them."""
        changers = self.changers.get(name, [])
        if not self.best.get(name):
            return tuple(filter(check.saw, changers))
        seen = self._seen(name, self._check(name) if name in self.homes else check)
        best = seen or self.best[name]
        cell = self.homes[name] if name in self.homes else self._cell_seen_by(question, best)
        cells = {each.cell for each in best}
        first = cell if min(cells) < cell else 0
        last = min((other for other in cells if other > cell), default=len(self.cells))
        setting = [each for each in best if each.cell == cell]
        if hasattr(builtins, name) and (not seen or all(map(self._shadows_by_chance, setting))):
            return ()
        changers = [each for each in changers if first <= each.cell < last]
        if seen and check.saw(setting[0]):
            changers = [s for s in changers if check.saw(s) and not check.undone(s, setting[0])]
        return (*setting, *changers)

    def _check(self, question: str) -> "_Check":
        """Return the question's latest check, or else a check that has seen every cell."""
        if not self.checks.get(question):
            return _Check(self.cells, (len(self.cells), 0), 0)
        last = max(self.checks[question], key=lambda each: (self._run(each), each.position))
        above = [each for each in self.best.get(question, []) if each.position < last.position]
        # An answer that was run again after its check may need what was run in between.
        run = self._run(last) and max(map(self._run, [last, *above[-1:]]))
        return _Check(self.cells, last.position, run)

    def _run(self, statement: Statement) -> int:
        return self.cells[statement.cell].run

    def _seen(self, name: str, check: "_Check") -> list[Statement]:
        """Return the statements that set `name` before `check`, unless others are likelier."""
        seen = self._likeliest(name, list(filter(check.saw, self.binders[name])))
        best = max(self._merit(name, each)[:-1] for each in self.best[name])
        return seen if any(self._merit(name, each)[:-1] >= best for each in seen) else []

    def _shadows_by_chance(self, statement: Statement) -> bool:
        """Such as `sum = 0` in an experiment, which no answer's `sum` refers to."""
        made_for_use = statement.kind in (*_FIXED, "broken") or statement.has_lambda
        return not made_for_use and statement.cell not in self.homes.values()

    def _merit(self, name: str, binder: Statement) -> tuple[bool, ...]:
        is_trial = binder.kind == "loop" or bool(binder.calls & self.questions)
        return (
            not self._is_blank(binder),
            binder.kind in DEFINITIONS or not is_trial,
            binder.cell > 0,
            self.cells[binder.cell].is_code,
            binder.kind != "broken",
            binder.kind != "other" or name in self.questions or binder.has_lambda,
        )

    def _likeliest(self, name: str, binders: list[Statement]) -> list[Statement]:
        """Return the statements in `binders` that the student most likely meant to set `name`."""
        if len(binders) < 2:
            return binders
        merit = functools.partial(self._merit, name)
        top = max(map(merit, binders))
        cells = {each.cell for each in binders if merit(each) == top}
        # A variable may be set in several steps. A function is not meant to be overwritten.
        alike = 2 if any(each.kind in _FIXED for each in binders) else 1
        return [s for s in binders if s.cell in cells and merit(s)[:alike] == top[:alike]]

    def _is_blank(self, statement: Statement) -> bool:
        """Return whether a statement is a stub, or imports a question and so gets its stub."""
        imports = statement.kind == "import" and bool(statement.binds & self.questions)
        return statement.is_stub or imports

    def _home(self, question: str) -> int:
        seen = self._seen(question, self._check(question))
        cells = [each.cell for each in seen or self.best[question]]
        return self._last_run_before_check(question, cells, cells[-1])

    def _cell_seen_by(self, question: str, binders: list[Statement]) -> int:
        """Choose the cell nearest to `question`, as two questions may have helpers of one name."""
        cells, home = [each.cell for each in binders], self.homes.get(question, 0)
        check = next((s.cell for s in self.checks[question] if s.cell >= home), len(self.cells))
        above = [cell for cell in cells if cell <= check] or cells
        return self._last_run_before_check(question, cells, home if home in cells else above[-1])

    def _last_run_before_check(self, question: str, cells: list[int], presumed: int) -> int:
        """Return `presumed`, unless execution counts show that the check saw another of `cells`."""
        checked = max(map(self._run, self.checks[question]), default=0)
        since = self.cells[presumed].run
        later = [cell for cell in cells if since < self.cells[cell].run <= checked]
        return max(later, key=lambda cell: self.cells[cell].run, default=presumed)

    def _changed_by(self, statement: Statement) -> set[str]:
        """Return the names whose values running `statement` may change in place."""
        if statement.kind in DEFINITIONS:
            stored, doubtful, called = set(), set(statement.decorators), statement.decorators
        elif statement.calls & self.questions:  # a trial, unless it plainly stores its result
            return statement.stores_in | self._changeable(statement.may_change & statement.dotted)
        else:
            stored, doubtful = set(statement.stores_in), set(statement.may_change)
            called = statement.calls
        for function in self._reached(called):
            stored |= function.stores_in
            doubtful |= function.may_change & self.variables
        registries = {name for name in statement.decorators if f"@{name}." in statement.text}
        return stored | registries | (self._changeable(doubtful) - statement.binds)

    def _reached(self, names: Iterable[str]) -> list[Statement]:
        """Return the helpers that calling `names` may run."""

        def helpers(name: str) -> list[Statement]:
            binders = [] if name in self.questions else self.binders.get(name, [])
            return [each for each in binders if each.kind in DEFINITIONS]

        called = reachable(names, lambda name: (n for each in helpers(name) for n in each.calls))
        return [each for name in called for each in helpers(name)]

    def _changeable(self, names: set[str]) -> set[str]:
        """Return the names that are the notebook's own variables or classes, and not questions."""
        return (names & self.variables | names & self.classes) - self.questions

    def _bound_by(self, kind: str) -> set[str]:
        return {name for name, found in self.binders.items() if any(s.kind == kind for s in found)}


def _without_copies(cells: Sequence[Cell]) -> list[Cell]:
    """Keep the first of any identical cells, and give it the highest of their execution counts.

    Every check stays, since its place says what it saw.
    """
    kept: dict[object, Cell] = {}
    for place, cell in enumerate(cells):
        key = place if _CHECK.match(cell.text) else (cell.text, cell.is_code)
        first = kept.setdefault(key, cell)
        kept[key] = first._replace(run=max(first.run, cell.run))
    return list(kept.values())


def _is_setting(statement: Statement) -> bool:
    """Return whether a statement may affect any answer, although it sets no visible name."""
    if statement.kind == "star":
        return "_arad" not in statement.text
    return statement.kind == "other" and "setrecursionlimit" in statement.text
