import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from problem_bank.errors import BankError
from problem_bank.figures import Node, fit
from problem_bank.generate import generate, named
from problem_bank.notation import with_powers
from problem_bank.paper import SECTIONS, Booklet, Question, can_print, typeset, write_pdf
from problem_bank.paper.answers import marking_key
from problem_bank.paper.booklet import labelled_fields, labelled_parts
from problem_bank.paper.content import content
from problem_bank.parts import Choice, Number, Order, Table, Ticks
from problem_bank.problem import Grid, Problem
from problem_bank.registry import Bank

BANK = Bank()
FOOT = 19 / 25.4 * 72  # the bottom margin, in points


def booklet_of(problems, **options):
    return Booklet("Test", tuple(Question(p, p.points) for p in problems), **options)


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text).replace("ﬁ", "fi").replace("ﬀ", "ff")


@pytest.fixture(scope="module")
def hardest():
    return [generate(kind, 3, "hard") for kind in BANK]


def test_every_kind_stays_on_one_page_even_on_the_shorter_paper(hardest):
    pages = pages_of(typeset(booklet_of(hardest, size="letter", code="A-CODE"), "questions"))
    texts = [page.extract_text() for page in pages]
    assert all("A-CODE" in text for text in texts)
    for number, problem in enumerate(hardest, 1):
        title = squeezed(f"{number}.{problem.title}")
        page = squeezed(next(text for text in texts if title in squeezed(text)))
        for label, part in labelled_parts(number, problem):
            assert label in page and squeezed(part.prompt) in page, problem.kind
    assert not any(page.images for page in pages), "figures are vector"
    fonts = {f.get_object()["/BaseFont"] for p in pages for f in p["/Resources"]["/Font"].values()}
    assert all(re.search("Libertinus|DejaVuSansMono|NewCM", font) for font in fonts)


def test_the_key_and_the_solutions_hold_every_answer(hardest):
    for section in ("key", "solutions"):
        pages = pages_of(typeset(booklet_of(hardest), section))
        text = squeezed("".join(page.extract_text() for page in pages))
        for problem in hardest:
            for cell in problem.fields:
                assert squeezed(with_powers(cell.show(cell.key))) in text, (problem.kind, cell.id)


def test_a_paper_is_the_same_whatever_the_keys():
    def with_keys(number, option, chosen):
        cells = (("x", Number("n", "", number), Ticks("t", "", chosen, "ABC")),)
        parts = (
            Order("order", "List", chosen * 9, "ABC"),
            Choice("one", "Pick", option, "ABC", reasons={option: "Because."}),
            Table("table", "Fill", ("Row", "N", "T"), cells),
        )
        return booklet_of([Problem(("Text",), parts, (f"It is {number}.",))])

    one, other = with_keys(1, "A", ("A",)), with_keys(987, "C", ("A", "B", "C"))
    assert content(one, ("questions",)) == content(other, ("questions",))


def test_text_stays_text():
    nasty = '#panic("x") *b* _i_ $a$ <l> @r \\n ] // `c` &amp; -- ~'
    figure = fit([Node("a", 0, 0, "</text>\x01&")], nasty)
    parts = (
        Ticks("a", nasty, ("#a",), ("#a", "]b"), texts={"#a": nasty}),
        Table("b", nasty, (nasty, "N"), ((nasty, Number("n", "", 1)),)),
    )
    blocks = (nasty, Grid(("#x",), (("$",),)))
    problem = Problem(blocks, parts, blocks, figure=figure, title=nasty)
    texts = dict.fromkeys(["title", "subtitle", "instructions", "name"], nasty)
    pdf = typeset(replace(booklet_of([problem], code="C"), **texts), *SECTIONS)
    assert squeezed(pages_of(pdf)[0].extract_text()).count(squeezed(nasty)) >= 9


def test_a_question_longer_than_a_page_breaks_between_parts_and_loses_nothing():
    rows = tuple((f"row{n}.", Order(f"r{n}", "", "A", "AB")) for n in range(60))
    parts = [Number(f"n{n}", f"Question{n}?", n) for n in range(30)]
    problem = Problem(("Long.",), (*parts, Table("t", "Fill", ("Row", "List"), rows)), ())
    pages = pages_of(typeset(booklet_of([problem]), "questions"))
    heights = {}

    def note(text, outer, inner, *_):
        if re.search(r"row\d+\.|Question\d+\?", text):
            heights[text] = outer[5] + outer[3] * inner[5]

    for page in pages:
        page.extract_text(visitor_text=note)
    assert len(pages) > 3 and len(heights) == 90
    assert min(heights.values()) > FOOT


def test_write_pdf_has_the_questions_then_the_key_then_the_solutions(tmp_path):
    out = tmp_path / "new" / "trees.pdf"
    write_pdf((named(BANK["game-tree"], name) for name in ("exam-1", "exam-2")), out)
    texts = [page.extract_text() for page in PdfReader(out).pages]
    key, solutions = (
        next(n for n, text in enumerate(texts) if word in text) for word in (": key", ": solutions")
    )
    assert 0 < key < solutions
    assert "exam-2" in texts[key] and "exam-2" not in "".join(texts[:key])
    with pytest.raises(BankError, match="no problems"):
        write_pdf([], out)


def test_a_long_pdf_is_typeset_in_parts_that_go_on_numbering(tmp_path, monkeypatch):
    monkeypatch.setattr("problem_bank.paper.MOST_AT_ONCE", 2)
    monkeypatch.setattr("problem_bank.paper.IN_ONE_PART", 2)
    write_pdf([named(BANK["game-tree"], "exam-1")] * 3, tmp_path / "trees.pdf", "Trees")
    text = "\n".join(page.extract_text() for page in PdfReader(tmp_path / "trees.pdf").pages)
    parts, sections = ["Trees, 1 to 2", "Trees, 3 to 3"], ["", ": key", ": solutions"]
    titles = [line for line in text.splitlines() if line.startswith("Trees, ")]
    assert titles == [part + section for section in sections for part in parts]
    assert "3a" in text.partition("Trees, 3 to 3: key")[2]


def test_labels_and_keys():
    problem = named(BANK["commute"], "commute")
    fields = labelled_fields(3, problem)
    assert list(fields) == ["3a", "3b", "3c"]
    assert marking_key(fields["3b"]).startswith("37 1/3")
    assert list(labelled_fields(1, generate(BANK["ucb1"], 1)))[:2] == ["1a.1", "1a.2"]


def test_scripts_that_the_fonts_lack_are_known():
    assert can_print("Zoë Nguyễn Ωμέγα Иван α ≥ ∞")
    assert not can_print("王伟")
