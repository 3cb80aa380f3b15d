"""Finds the statements that make up each answer, wherever in a notebook they are.

An answer is a question's definition and all that it needs. Nothing else is ever run, so checks,
demonstrations and leftovers cost nothing.
"""

import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from .cells import Cell, Unreadable
from .statements import Statement, statements_of

MAX_NAMES = 5000  # that are set or changed outside functions

Answer = dict[str, tuple[Statement, ...]]  # for each name that it needs, what gives it its value

_CHECK = re.compile(r"""\bcheck\(\s*["'](\w+)["']""")
_LOOK_UP_ANY_NAME = {"globals", "eval", "exec"}
_DEFINITIONS = ("function", "class")
_FIXED = (*_DEFINITIONS, "import")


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
        self.checks: dict[str, list[int]] = defaultdict(list)  # the cells that check a question
        for statement in self.statements:
            for name in statement.binds:
                updates = name in statement.uses_now and statement.kind != "function"
                (self.changers if updates else self.binders)[name].append(statement)
            for question in _CHECK.findall(statement.text):
                self.checks[question].append(statement.cell)
        self.variables, self.classes = self._bound_by("other"), self._bound_by("class")
        self.best = {name: self._likeliest(name) for name in self.binders}
        for statement in self.statements:
            for name in self._changed_by(statement):
                self.changers[name].append(statement)
        self.homes = {name: self._home(name) for name in questions if self.binders.get(name)}

    def answered(self) -> list[str]:
        """The questions for which there is more than a stub."""
        return [name for name in self.homes if not all(map(self._is_blank, self.best[name]))]

    def rivals(self, question: str) -> list[Cell]:
        """The other cells that answer `question`, and differently."""
        best, home = self.best[question], self.homes[question]
        graded = {statement.text for statement in best if statement.cell == home}
        return [self.cells[each.cell] for each in best if each.text not in graded]

    def answer(self, question: str) -> Answer:
        settings = tuple(each for each in self.statements if _is_setting(each))
        answer: Answer = {"": settings}
        wanted = [question, *(name for each in settings for name in each.uses)]
        followed: set[Statement] = set()
        while wanted:
            if (name := wanted.pop()) in answer:
                continue
            answer[name] = self._giving(name, question)
            wanted += [used for each in answer[name] if each not in followed for used in each.uses]
            followed.update(answer[name])
            if name in _LOOK_UP_ANY_NAME:
                wanted += [n for s in self.statements if s.kind in _DEFINITIONS for n in s.binds]
        return answer

    def _giving(self, name: str, question: str) -> tuple[Statement, ...]:
        """The statements that set `name`, and that change it afterwards, as `question` sees it."""
        best, changers = self.best.get(name), self.changers.get(name, [])
        if not best:
            return tuple(changers)
        cell = self.homes[name] if name in self.homes else self._cell_seen_by(question, best)
        cells = {each.cell for each in best}
        first = cell if min(cells) < cell else 0
        last = min((other for other in cells if other > cell), default=len(self.cells))
        setting = [each for each in best if each.cell == cell]
        if hasattr(builtins, name) and all(self._shadows_by_chance(each) for each in setting):
            return ()
        return (*setting, *(each for each in changers if first <= each.cell < last))

    def _shadows_by_chance(self, statement: Statement) -> bool:
        """Such as `sum = 0` in an experiment, which no answer's `sum` refers to."""
        made_for_use = statement.kind in (*_FIXED, "broken") or statement.has_lambda
        return not made_for_use and statement.cell not in self.homes.values()

    def _likeliest(self, name: str) -> list[Statement]:
        """Those binders of `name` that are most likely to be meant."""

        def merit(each: Statement) -> tuple[bool, ...]:
            is_trial = each.kind == "loop" or bool(each.calls & self.questions)
            return (
                not self._is_blank(each),
                each.kind in _DEFINITIONS or not is_trial,
                each.cell > 0,
                self.cells[each.cell].is_code,
                each.kind != "broken",
                each.kind != "other" or name in self.questions or each.has_lambda,
            )

        binders = self.binders[name]
        if len(binders) < 2:
            return binders
        top = max(map(merit, binders))
        cells = {each.cell for each in binders if merit(each) == top}
        # A variable may be set in several steps. A function is not meant to be overwritten.
        alike = 2 if any(each.kind in _FIXED for each in binders) else 1
        return [s for s in binders if s.cell in cells and merit(s)[:alike] == top[:alike]]

    def _is_blank(self, statement: Statement) -> bool:
        """A stub, or an import of a question, which is the stub's by another name."""
        imports = statement.kind == "import" and bool(statement.binds & self.questions)
        return statement.is_stub or imports

    def _home(self, question: str) -> int:
        cells = [each.cell for each in self.best[question]]
        return self._last_run_before_check(question, cells, cells[-1])

    def _cell_seen_by(self, question: str, binders: list[Statement]) -> int:
        """Two questions may each have a helper of the same name. Each gets the one nearer to it."""
        cells, home = [each.cell for each in binders], self.homes.get(question, 0)
        check = next((cell for cell in self.checks[question] if cell >= home), len(self.cells))
        above = [cell for cell in cells if cell <= check] or cells
        return self._last_run_before_check(question, cells, home if home in cells else above[-1])

    def _last_run_before_check(self, question: str, cells: list[int], presumed: int) -> int:
        """`presumed`, unless the counts show that the question's check saw another of `cells`."""
        checked = max((self.cells[cell].run for cell in self.checks[question]), default=0)
        since = self.cells[presumed].run
        later = [cell for cell in cells if since < self.cells[cell].run <= checked]
        return max(later, key=lambda cell: self.cells[cell].run, default=presumed)

    def _changed_by(self, statement: Statement) -> set[str]:
        """The names whose values running `statement` may change in place."""
        if statement.kind in _DEFINITIONS:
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
        """The helpers that calling `names` may run."""
        wanted, seen, reached = list(names), set(self.questions), []
        while wanted:
            if (name := wanted.pop()) not in seen:
                seen.add(name)
                found = [each for each in self.binders.get(name, []) if each.kind in _DEFINITIONS]
                reached += found
                wanted += [called for each in found for called in each.calls]
        return reached

    def _changeable(self, names: set[str]) -> set[str]:
        """Those that are the notebook's own variables and classes, and no question."""
        return (names & self.variables | names & self.classes) - self.questions

    def _bound_by(self, kind: str) -> set[str]:
        return {name for name, found in self.binders.items() if any(s.kind == kind for s in found)}


def _without_copies(cells: Sequence[Cell]) -> list[Cell]:
    """Of cells that are the same, the first stays, with the count of the one that ran last."""
    kept: dict[tuple[str, bool], Cell] = {}
    for cell in cells:
        first = kept.setdefault((cell.text, cell.is_code), cell)
        kept[cell.text, cell.is_code] = first._replace(run=max(first.run, cell.run))
    return list(kept.values())


def _is_setting(statement: Statement) -> bool:
    """Whether it may matter to any answer, though it sets no name that can be seen."""
    if statement.kind == "star":
        return "_arad" not in statement.text
    return statement.kind == "other" and "setrecursionlimit" in statement.text
