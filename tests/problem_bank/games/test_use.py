"""The games kinds as instructors and students meet them."""

import pytest

from problem_bank.errors import BankError, TypingError
from problem_bank.figures import player_page, trace_player
from problem_bank.generate import generate, named, typed
from problem_bank.marking import mark
from problem_bank.proof import faults
from problem_bank.registry import Bank

BANK = Bank()
EXAM = BANK["game-tree"]


def verdicts(problem, **answers):
    return {m.id: (m.verdict, m.mistake) for m in mark(problem, answers).fields if m.id in answers}


@pytest.mark.parametrize(
    ("name", "value", "strategies", "best", "pruned", "solved"),
    [
        ("exam-1", 56, ["A, B", "D, G, H"], "IJ", "CEFGHK", "ADIJ"),
        ("exam-2", 54, ["A, C", "D, F, G"], "DE", "CFGIJ", "ADEH"),
        ("exam-3", 49, ["C, D, E, G, H", "F, G, H"], "AB", "DEGH", "ABCF"),
    ],
)
def test_the_published_exam_keys(name, value, strategies, best, pruned, solved):
    problem = named(EXAM, name)
    keys = problem.answers()
    assert [problem.parts[1].texts[option] for option in keys["strategies"]] == strategies
    assert keys["value"] == value
    found = ["".join(keys[part]) for part in ("best_strategy", "pruned", "sss_solved")]
    assert found == [best, pruned, solved]


def test_the_third_paper_asks_for_the_leaves_never_solved():
    problem = named(EXAM, "exam-3")
    assert problem.answers()["sss_unsolved"] == list("DEGH")
    assert (
        "drops a child of the MIN node" in mark(problem, {"strategies": "2 3 4"}).fields[1].feedback
    )


@pytest.mark.parametrize(
    ("name", "assignments", "value", "cuts"),
    [
        ("min-root", "3142 3241 4132 4231", 3, (0, 2)),
        ("max-root", "1324 1423 2314 2413", 2, (2, 0)),
    ],
)
def test_the_assignment_puzzles(name, assignments, value, cuts):
    problem = named(BANK["assign-leaves"], name)
    rest = {"pruned": "b d", "value": value, "alpha_cuts": cuts[0], "beta_cuts": cuts[1]}
    assert ["".join(each) for each in problem.parts[0].accepted] == assignments.split()
    for assignment in assignments.split():
        assert mark(problem, {"assignment": assignment} | rest).score == problem.points


@pytest.mark.parametrize(
    ("name", "values", "cut"),
    [("beta-cut", "11 or 13", "β cut"), ("alpha-cut", "{4,2}", "an Alpha-cut")],
)
def test_the_cutoff_puzzles(name, values, cut):
    found = verdicts(named(BANK["force-cutoff"], name), values=values, cut=cut)
    assert found == {"values": ("right", None), "cut": ("right", None)}


@pytest.mark.parametrize(
    ("kind", "text", "part", "answer", "slug"),
    [
        ("minimax", "[[1,9],[2,3]]", "n1", "3", "minimax-roles-swapped"),
        ("alpha-beta", "[[3],[3,9]]", "pruned", "none", "ab-no-pruning"),
        ("alpha-beta", "[[3],[3,9],[1,5]]", "pruned", "E", "ab-strict-cut"),
        ("alpha-beta", "[5,[[[4,8],9]],[1,2]]", "pruned", "F", "ab-no-deep-cutoff"),
        ("alpha-beta", "[[3,[4,5]],[2,9]]", "pruned", "C", "ab-root-window-reset"),
        ("alpha-beta", "[[3,[4,5]],[2,9]]", "beta_cuts", "n4", "cut-names-swapped"),
        ("game-tree", "[[1,9],[2,3]]", "sss_solved", "abcd", "sss-is-alphabeta"),
        ("game-tree", "[[1,9],[2,3]]", "best_strategy", "c", "strategy-is-one-line"),
        ("force-cutoff", "5 17 7 11 9 odd below 15", "values", "13", "ab-strict-cut"),
        ("chess-material", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "material", "5", "eval-wrong-side"),
        ("ucb1", "C=1 5/10 1/10", "A", "0,86", "ucb-log-base-ten"),
    ],
)
def test_misconceptions_are_named(kind, text, part, answer, slug):
    assert verdicts(typed(BANK[kind], text), **{part: answer})[part][1] == slug


@pytest.mark.parametrize(
    ("kind", "text", "answers"),
    [
        ("minimax", "[[1,9],[2,3]]", {"n2": "9", "n1": "9", "move": "n2"}),
        ("alpha-beta", "[[3],[[2,9]]]", {"n3_alpha": "7", "n4_alpha": "7"}),
        (
            "assign-leaves",
            "MIN alpha=1 beta=3 [[A,B],[C,D]]",
            {"assignment": "1234", "pruned": "D"},
        ),
        ("force-cutoff", "5 17 7 11 9 odd below 15", {"beta": "17", "values": "none"}),
        (
            "mcts-iteration",
            "C=1 moves=2 winner=MAX 1/5 [3/3, 0/2]",
            {"path": "A>C", "last_visits": 3},
        ),
    ],
)
def test_one_slip_is_followed_through(kind, text, answers):
    first, *later = (
        verdict for verdict, _ in verdicts(typed(BANK[kind], text), **answers).values()
    )
    assert first in ("wrong", "partial")
    assert set(later) == {"follow-through"}


def test_equal_leaves_are_solved_but_sss_star_is_not_graded():
    problem = typed(EXAM, "[[3,3],[3,3]]")
    assert "sss_solved" not in [cell.id for cell in problem.fields]
    assert {"value", "best_strategy", "pruned", "sss_solved"} <= problem.answers().keys()
    assert verdicts(problem, best_strategy="C D") == {"best_strategy": ("right", None)}


def test_a_close_fraction_is_not_taken_for_the_key():
    problem = typed(BANK["minimax"], "[0.25, 0.26]")
    assert verdicts(problem, n1="0.25")["n1"][0] == "wrong"
    assert verdicts(problem, n1="0,26")["n1"][0] == "right"


@pytest.mark.parametrize(
    "text",
    [
        "[[A-1,B9],[C2,D3]]",
        "\ufeff`[[A −1, B 9],\r\n [C=2, D: 3],]`  # from last year",
        "MAX: [[-1;9];[2;3]]",
    ],
)
def test_trees_as_people_type_them(text):
    assert typed(EXAM, text).answers() == typed(EXAM, "[[-1,9],[2,3]]").answers()


@pytest.mark.parametrize(
    ("kind", "text", "message", "column"),
    [
        ("game-tree", "[[A1,B2],[C3,D4]", "never closed", 1),
        ("game-tree", "[[A1,B2]],[C3]]", "already ended", 10),
        ("game-tree", "[A1,[B2,a3]]", "two leaves are called a", 9),
        ("game-tree", "[A1,B]", "the value of B", 6),
        ("game-tree", "[A1 B2]", "a comma", 5),
        ("game-tree", "[A1,2]", "every leaf", 5),
        ("game-tree", "[A1,[]]", "expected a leaf", 6),
        ("game-tree", "MIN [1,2]", "MAX at the root", 1),
        ("game-tree", "[" * 500, "12 plies", 13),
        ("game-tree", "[" + "1," * 200 + "]", "100 leaves", 202),
        ("game-tree", "[[" + "[1,2,3]," * 30 + "]]", "2,000 strategies", 1),
        ("alpha-beta", "alpha=3 beta=3 [1,2]", "less than beta", 14),
        ("cutoff-evaluation", "depth=1 [3[1,2],[4,5]]", "needs an estimate", 17),
        ("force-cutoff", "5 17 18 odd below 15", "already", 6),
        ("chess-material", "4k3/8/8/8/8/8/8/R3K3 w; Q: -", "no queen", 25),
        ("ucb1", "C=1 5/4 1/2", "more wins", 5),
        ("mcts-iteration", "C=1 moves=2 winner=MIN 1/2 [1/2, 1/1]", "as many as", 24),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_typing_error_is_pointed_to(kind, text, message, column):
    with pytest.raises(TypingError, match=message) as error:
        typed(BANK[kind], text)
    assert error.value.column == column


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *(
            (kind, tree)
            for kind in ("minimax", "alpha-beta", "game-tree")
            for tree in (
                "[1]",
                "[[[[0]]],0,0]",
                "[[1/3,-2.5],[999999999,0.125]]",
                "[[L1=7,win=-123456],x=0.5]",
            )
        ),
        ("alpha-beta", "min alpha=-inf beta=2.5 [[1,2],[3,[4,5]]]"),
        (
            "game-tree",
            str([[list(range(i, 40, 8)) for i in half] for half in ((0, 3, 5), (1, 2, 7))]),
        ),
        ("assign-leaves", "[A,[B,C],[D,E]] alpha=12 beta=13 values 10, 20, 30, 40, 50"),
        ("assign-leaves", "[A]"),
        ("force-cutoff", "-3 40 below 3"),
        ("cutoff-evaluation", "depth=5 [[1,2],3]"),
        ("suboptimal-opponent", "[[1,1],1] worst"),
        ("ucb1", "C=0 0/0 0/0 1.5/3"),
        ("mcts-iteration", "c=2, moves=3, winner=draw 0.5/1"),
    ],
    ids=lambda value: value[:24],
)
def test_unusual_instances_are_sound(kind, text):
    assert faults(typed(BANK[kind], text)) == []


def test_a_deep_cutoff_in_two_plies_is_refused():
    with pytest.raises(BankError, match="None of"):
        generate(BANK["alpha-beta"], 0, "leaves=3 depth=2 deep=yes")


def test_max_is_a_square_and_min_a_circle():
    figure = typed(BANK["minimax"], "MIN [[1,2],3]").figure
    forms = {shape.id: shape.form for shape in figure.shapes if shape.type == "node"}
    assert forms == {"n1": "circle", "n2": "square", "A": "circle", "B": "circle", "C": "square"}
    assert "MAX node n2 leads to A (1), B (2)." in figure.alt


def test_the_four_modes_in_a_browser(page):
    problem = named(EXAM, "exam-1")
    page.set_content(player_page("Exam", trace_player(problem.traces, problem.figure)))
    endings = {
        "Minimax": ("chosen", "I"),
        "Strategy": ("chosen", "IJ"),
        "Alpha-beta": ("cut", "CEFGHK"),
        "SSS*": ("done", "ADIJ"),
    }
    for mode, (look, leaves) in endings.items():
        page.get_by_role("button", name=mode, exact=True).click()
        page.keyboard.press("End")
        shapes = page.locator(f".ap-panel:not([hidden]) .ap-figure .node[data-mark={look}]")
        names = [shape.get_attribute("data-id") for shape in shapes.all()]
        assert "".join(name for name in names if name.isupper()) == leaves
    page.keyboard.press("ArrowLeft")
    assert "purge A, D" in page.locator(".ap-panel:not([hidden]) .ap-why").inner_text()
