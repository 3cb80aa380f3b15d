"""The handout's worked examples, which are made by watching the reference."""

from collections.abc import Callable
from dataclasses import replace

from problem_bank.csp import runs
from problem_bank.csp.network import NAMED, Network, Rule, braces, constraint_graph
from problem_bank.csp.story import tell
from problem_bank.figures import Figure, Label, Link, Node, Storyboard, Trace, fit, graph_figure
from problem_bank.figures.shapes import Mark
from problem_bank.figures.topics import sudoku_figure
from problem_bank.notation import show_list
from reference import csp
from reference.csp.problem import Variable

NUMBERS = Network(
    {"A": ["1", "2", "3"], "B": ["1", "2", "3"], "C": ["1", "2"]},
    (Rule("A", "<", "B"), Rule("A", ">", "C"), Rule("B", "≠", "C")),
    places={"A": (0.8, 0), "B": (0, 1), "C": (1.6, 1)},
)
LEGEND: dict[Mark, str] = {"active": "this variable", "done": "assigned", "wrong": "in conflict"}


def consistency() -> Trace:
    story, assignment = Storyboard(), {"A": "2", "C": "1"}
    story.texts = {f"{name}.note": f"= {value}" for name, value in assignment.items()}
    story.marks = dict.fromkeys(assignment, "done")
    story.step("A = 2 and C = 1 are assigned. Which values can B take?")
    for value in NUMBERS.domains["B"]:
        rivals = [
            other
            for other, theirs in assignment.items()
            if not csp.is_consistent(NUMBERS.csp(), "B", value, {other: theirs})
        ]
        story.texts["B.note"] = f"= {value}"
        story.marks = {other: "wrong" if other in rivals else "done" for other in assignment}
        broken = " and ".join(NUMBERS.between("B", other) for other in rivals) or "no constraint"
        story.step(f"B = {value} breaks {broken}.", {"Answer": str(not rivals)}, "B")
    return story.trace("Three values for B", LEGEND, constraint_graph(NUMBERS))


def _told(run: runs.BacktrackingRun, title: str) -> Trace:
    return replace(tell(NUMBERS, run)[0], title=title, figure=constraint_graph(NUMBERS))


def backtracking() -> Trace:
    return _told(
        runs.plain(NUMBERS.csp()), "A = 1 cannot work, but the search learns that only at C"
    )


def forward_checking() -> Trace:
    return _told(runs.forward(NUMBERS.csp()), "This time A = 1 is undone at once")


def one_step() -> Trace:
    story = Storyboard()
    story.step("A is given the value 2.", {}, "A")
    story.texts["A.note"], story.marks["A"] = "= 2", "done"
    for name, left in csp.forward_check(NUMBERS.csp(), "A", "2", NUMBERS.domains).items():
        story.texts[f"{name}.note"] = braces(left)
        story.step(f"Because {NUMBERS.between('A', name)}, {name} keeps {braces(left)}.", {}, name)
    return story.trace("The domains after A = 2", LEGEND, constraint_graph(NUMBERS))


def fewest_values() -> Trace:
    story = Storyboard()
    story.step("No variable is assigned yet.")
    for name, values in NUMBERS.domains.items():
        story.step(f"{name} has {len(values)} values left.", {}, name)
    story.marks[fewest := csp.fewest_remaining_values(NUMBERS.domains)] = "chosen"
    story.step(f"{fewest} has the fewest, so it is the answer.")
    legend: dict[Mark, str] = {"active": "this variable", "chosen": "the answer"}
    return story.trace("The shortest list", legend, constraint_graph(NUMBERS))


def _modelled(
    model: csp.CSP, figure: Figure, shape: Callable[[Variable], str], *shown: Variable
) -> Trace:
    """Show the neighbours of some variables, and then a solution."""
    story = Storyboard()
    for variable in shown:
        others = model.neighbors[variable]
        story.marks = dict.fromkeys(map(shape, others), "waiting")
        why = f"{variable} must differ from {show_list(others)}."
        story.step(why if others else f"{variable} has no neighbour.", {}, shape(variable))
    solution = csp.forward_checking_search(model) or {}
    story.marks = {}
    story.texts = {shape(variable): str(value) for variable, value in solution.items()}
    told = show_list(f"{variable} = {solution[variable]}" for variable in sorted(solution))
    story.step(f"One solution is {told}.")
    legend: dict[Mark, str] = {"active": "this variable", "waiting": "its neighbours"}
    return story.trace("Who constrains whom, and a solution", legend, figure)


def map_colouring() -> Trace:
    model = csp.MapColouring(csp.AUSTRALIA, csp.AUSTRALIA_BORDERS, ["red", "green", "blue"])
    links = [Link(*border, arrow=False) for border in csp.AUSTRALIA_BORDERS]
    alt = f"Australia's borders: {show_list('–'.join(pair) for pair in csp.AUSTRALIA_BORDERS)}."
    places, notes = NAMED["australia"].places, dict.fromkeys(csp.AUSTRALIA, "")
    figure = graph_figure(csp.AUSTRALIA, links, alt, places=places, notes=notes, note_room="green")
    trace = _modelled(model, figure, str, "WA", "SA", "T")
    *frames, last = trace.frames
    beside = {f"{region}.note": colour for region, colour in last.texts.items()}
    return replace(trace, frames=(*frames, replace(last, texts=beside)))


def _cell(variable: tuple[int, int]) -> str:
    return "{},{}".format(*variable)


def sudoku() -> Trace:
    grid = csp.sudoku_grid("1... ..2. .3.. ...4")
    figure = sudoku_figure([[str(clue or "") for clue in row] for row in grid])
    return _modelled(csp.Sudoku(grid), figure, _cell, (0, 1), (2, 2))


def shifts() -> Trace:
    available = [["Ada", "Ben"], ["Ada", "Cy", "Dee"], ["Ben", "Cy", "Eve"]]
    model = csp.ShiftSchedule(available, crew=2)
    places = [
        Node(_cell((night, place)), 130 * night, 44 * place, "", "square", room="a person")
        for night, place in model.variables
    ]
    labels = [Label("", -50, 44 * place, f"place {place}", "end") for place in (0, 1)]
    for night, people in enumerate(available):
        labels += [Label("", 130 * night, -50, f"night {night}")]
        labels += [Label("", 130 * night, -32, show_list(people))]
    alt = f"Three nights with two places each. Available: {'; '.join(map(show_list, available))}."
    return _modelled(model, fit([*places, *labels], alt), _cell, (0, 0), (1, 1))
