"""An instructor's own questions, and graphs from other programs."""

import io
import json
import re

import networkx
import pytest
from PIL import Image
from pypdf import PdfReader

from problem_bank.errors import BankError
from problem_bank.generate import typed
from problem_bank.marking import mark
from problem_bank.own import own_problem
from problem_bank.page import question_html
from problem_bank.paper import Booklet, Question, typeset
from problem_bank.registry import Bank
from problem_bank.storage import from_data, to_data


@pytest.fixture
def own(tmp_path):
    Image.new("RGB", (3000, 1500), "red").save(tmp_path / "the map.jpg")
    (tmp_path / "broken.png").write_text("no image")
    return lambda text="Why?", **settings: own_problem({"text": text, **settings}, tmp_path)


@pytest.mark.parametrize(
    ("settings", "right", "wrong"),
    [
        ({"options": ["x", "$y$"], "answer": "B"}, "b", "a"),
        ({"options": ["DFS", "BFS"], "answer": "BFS"}, "bfs", "a"),
        ({"options": ["B", "A"], "answer": "A"}, "A", "1"),
        ({"options": [4, 2, 1], "answer": 2}, "b", "1"),
        ({"options": ["x", "y", "z"], "answer": ["a", "z"]}, "C, A", "a b c"),
        ({"answer": "10/3"}, "3.33", "3.3"),
        ({"answer": 0}, "0", "1"),
        ({"answer": 100, "tolerance": 5}, "104", "106"),
        ({"answer": 0.25, "tolerance": 0}, "1/4", "0.251"),
        ({"answer": float("-inf")}, "-inf", "inf"),
    ],
)
def test_choices_and_numbers_are_marked_by_machine(own, settings, right, wrong):
    problem = own(points=3, **settings)
    assert [mark(problem, {"answer": text}).score for text in (right, wrong)] == [3, 0]


def test_free_text_waits_for_a_person_and_survives_storage(own):
    problem = own("![Map](<the map.jpg>)", rubric={"One": 1, "Two": 3})
    assert problem.points == 4 and mark(problem, {"answer": "Because."}).unreadable
    assert from_data(json.loads(json.dumps(to_data(problem)))) == problem
    (picture,) = problem.pictures.values()
    assert (picture.width, picture.height) == (600, 300)
    assert Image.open(io.BytesIO(picture.content)).size == (1400, 700)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"text": r"$\fraq{1}{2}$"}, r"does not know \fraq"),
        ({"text": r"$\frac{1}{2$"}, "braces"),
        ({"text": "$50% + x$"}, "percent sign"),
        ({"text": r"\textbf{Note}"}, "outside a formula"),
        ({"text": "$x^$"}, "not complete"),
        ({"text": "$2 \times 3$"}, "single quotes"),
        ({"text": "$a \neq b$"}, "single quotes"),
        ({"solution": "![](absent.png)"}, "no image file"),
        ({"text": "![](broken.png)"}, "not a sound"),
        ({"rubric": {"One": 1}, "points": 2}, "adds up to 1"),
        ({"rubric": ["One"]}, "items their points"),
        ({"options": ["x", "y"]}, "answer is missing"),
        ({"options": ["x", "y"], "answer": "c"}, "not an option"),
        ({"options": ["x", "x"], "answer": "a"}, "the same"),
        ({"answer": "Paris"}, "not a number"),
        ({"answer": float("nan")}, "not a number"),
        ({"answer": "1,250"}, "two ways"),
        ({"answer": 1, "rubric": {"One": 1}}, "does not apply"),
        ({"anser": 1}, "Did you mean 'answer'"),
    ],
)
def test_a_faulty_question_is_explained(own, settings, message):
    with pytest.raises(BankError, match=re.escape(message)):
        own(**settings)


def test_a_page_has_mathml_and_text_stays_text(own):
    page = question_html(own(r"**Bold** <i> $5 or $10, \(a<b\) $\text{<script>}$ A* and B*"))
    assert "<strong>Bold</strong> &lt;i&gt; $5 or $10" in page and "A* and B*" in page
    assert page.count("<math") == 2 and "<script" not in page


@pytest.mark.parametrize(
    ("text", "displays"),
    [
        ("$ x^2 $ and $ n $", ["inline", "inline"]),
        ("5 $ or 10 $ each", []),
        (r"\[a\] \begin{equation}b\end{equation}", ["block", "block"]),
        ("So\n\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}", ["block"]),
        ("So\n$$\na + b\n$$\nholds", ["block"]),
    ],
)
def test_formulas_are_found_as_people_write_them(own, text, displays):
    assert re.findall(r'display="(\w+)"', question_html(own(text))) == displays


def test_only_the_key_and_the_solutions_show_the_rubric(own):
    text = r"Show $\frac{1}{2}$ #panic() ![Map](<the map.jpg>)"
    booklet = Booklet("T", (Question(own(text, rubric={"Secret": 2}, solution="Model"), 2),))
    pages = {
        section: PdfReader(io.BytesIO(typeset(booklet, section))).pages[0]
        for section in ("questions", "key", "solutions")
    }
    paper, key, solutions = (page.extract_text() for page in pages.values())
    assert "#panic()" in paper and "frac" not in paper and len(pages["questions"].images) == 1
    assert "Secret" not in paper and "Model" not in paper
    assert all(word in shown for word in ("Secret", "Model") for shown in (key, solutions))


def graph(sort=networkx.DiGraph):
    made = sort(start="In", goal="New York")
    made.add_weighted_edges_from([("In", "A", 1), ("A", "New York", 2.5), ("In", "New York", 4)])
    networkx.set_node_attributes(made, {"In": 3, "A": 2.0, "New York": 0}, "h")
    return made


@pytest.mark.parametrize(("sort", "arrow"), [(networkx.DiGraph, "->"), (networkx.Graph, "-")])
def test_networkx_and_graphml_give_the_typed_problem(sort, arrow):
    kind = Bank()["astar-trace"]
    text = 'In > A 1; In > "New York" 4; A > "New York" 2.5; start In; goal "New York"; h In=3 A=2'
    file = io.BytesIO()
    networkx.write_graphml(graph(sort), file)
    wanted = typed(kind, text.replace(">", arrow))
    assert typed(kind, graph(sort)) == typed(kind, file.getvalue().decode()) == wanted


def test_a_faulty_graph_is_explained():
    kind, lonely = Bank()["ucs-trace"], graph()
    lonely.add_node("Z")
    for source, message in ((lonely, "No edge touches"), ("<graphml><", "not sound GraphML")):
        with pytest.raises(BankError, match=message):
            typed(kind, source)
