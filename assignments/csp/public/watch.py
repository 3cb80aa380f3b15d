"""Watch your solver in the browser. For example: python watch.py sudoku hard"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from autograder.release.kit.watch.scene import Answers, Scene, Stop, tint_style
from problem_bank.figures import Storyboard, trace_player
from reference.csp.examples import AUSTRALIA_BORDERS, SUDOKUS, sudoku_grid
from reference.csp.problem import Assignment, Domains, Variable

from .watch_checks import Attempt
from .watch_pictures import COLOURS, Australia, Grid, Moment
from .watch_runs import Recording, record

# The hard puzzle with five more clues, so that a search backs up a few times and soon ends.
MEDIUM = ".6..81... .4.32...5 7.....6.3 ......13. ......... 4.329..8. ..2....41 .8.9.3..2 13..6...."
PUZZLES = SUDOKUS | {"medium": MEDIUM}
REGIONS = ["WA", "NSW", "NT", "Q", "SA", "V", "T"]  # in this order, plain search has to back up


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", nargs="*", help="small, easy, medium, hard, or typed row by row")
    parser.add_argument("--plain", action="store_true", help="backtrack without forward checking")


def australia(answers: Answers, options: Namespace) -> str:
    csp = answers.get("modelling", "MapColouring")(REGIONS, AUSTRALIA_BORDERS, list(COLOURS))
    run = record(answers, csp, plain=options.plain)
    return f'<div class="australia">{_player(run, Australia(), pace=0.8)}</div>'


def sudoku(answers: Answers, options: Namespace) -> str:
    typed = " ".join(options.puzzle) or ("easy" if options.plain else "medium")
    try:
        grid = sudoku_grid(PUZZLES.get(typed, typed))
    except ValueError as error:
        raise Stop(f"{error} Or choose one of: {', '.join(PUZZLES)}.") from error
    picture = Grid(grid)
    run = record(answers, answers.get("modelling", "Sudoku")(grid), plain=options.plain)
    return f'<div class="sudoku">{_player(run, picture, pace=max(5, len(run.attempts) / 40))}</div>'


def _player(run: Recording, picture: Australia | Grid, pace: float) -> str:
    if set(run.variables) != set(picture.variables):
        raise Stop(f"The variables of your model must be {picture.variables_are}.")
    replay = _Replay(run, picture)
    replay.step("These are the values that each variable can take.")
    for attempt in run.attempts:
        replay.show(attempt)
    replay.end()
    trace = replay.story.trace("Your search", picture.legend)
    return trace_player([trace], picture.figure(), autoplay=True, pace=pace, assets=False)


class _Replay:
    """Shows a recording step by step. Trying a variable again undoes every later assignment."""

    def __init__(self, run: Recording, picture: Australia | Grid) -> None:
        self.run, self.picture, self.story = run, picture, Storyboard()
        self.assignment: Assignment = {}
        self.domains: Domains = {x: list(run.csp.domains[x]) for x in run.variables}
        self.before: dict[Variable, Domains] = {}  # the domains when each variable's turn came
        self.tried = self.undone = 0

    def step(self, why: str, active: Variable = None, wrong: Variable = None) -> None:
        self.picture.paint(self.story, Moment(self.assignment, self.domains, active, wrong))
        state = {"Assigned": f"{len(self.assignment)} of {len(self.run.variables)}"}
        state |= {"Values tried": f"{self.tried:,}", "Times backed up": f"{self.undone:,}"}
        self.story.step(why, state)

    def show(self, attempt: Attempt) -> None:
        variable, value, fits, left = attempt
        name = self.picture.name
        if variable in self.assignment:
            self._undo(variable)
        self.before[variable], self.assignment[variable] = self.domains, value
        self.tried += 1
        why, wrong = f"It tries {value} for {name(variable)}.", None
        if left is not None:
            lost = sum(len(self.domains[x]) > len(left[x]) for x in left)
            self.domains = self.domains | left
            wrong = next((x for x in left if not left[x]), None)
            why += f" That shrinks {lost} domain{'s' * (lost != 1)}." * bool(lost)
            why += f" Nothing is left for {name(wrong)}: a dead end." if not fits else ""
        elif not fits:
            why, wrong = why + " That conflicts with an earlier value.", variable
        self.step(why, variable, wrong)
        if left is None and not fits:
            del self.assignment[variable]

    def _undo(self, variable: Variable) -> None:
        order = list(self.assignment)
        undone = order[order.index(variable) :]
        for x in undone:
            del self.assignment[x]
        self.domains, self.undone = self.before[variable], self.undone + 1
        count = f"{len(undone)} value{'s' * (len(undone) > 1)}"
        self.step(
            f"It backs up to {self.picture.name(variable)}, and takes back {count}.", variable
        )

    def end(self) -> None:
        run = self.run
        why = run.failure or "Solved! Its answer meets every constraint of your model."
        if run.answer is not None:
            self.assignment = {x: run.answer[x] for x in run.variables if x in run.answer}
        if run.is_cut_short:
            why += f" Only the first {len(run.attempts):,} tries were played and counted."
        self.step(why)


STYLE = Path(__file__).with_name("watch.css").read_text("utf-8")
STYLE += tint_style("main .australia", " ".join(COLOURS.values()))
SCENES = {"map": Scene("Australia", australia, STYLE), "sudoku": Scene("Sudoku", sudoku, STYLE)}
