"""The list of repositories and the deadline, as staff type them."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.errors import UsageError
from autograder.services.repository_list import Wanted, read_deadline, read_listing

FUZZ = settings(max_examples=int(os.environ.get("ARAD_FUZZ_ROUNDS", 100)))


def test_a_list_is_read_as_a_spreadsheet_saves_it(tmp_path):
    text = (
        "Spring class\r\n\r\nName;Student ID;Repo;SHA\r\nA;ann;git@example.org:a.git;abc\r\n;;;\r\n"
    )
    (tmp_path / "list.csv").write_text(text, "utf-8-sig")
    assert read_listing(tmp_path / "list.csv") == [Wanted("ann", "git@example.org:a.git", "abc")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ann,a\nbob,b", "needs a header row"),
        ("student,repository", "lists no student"),
        ("student,repository,comit\nann,a,1", "rename the column 'comit'"),
        ("student,repository\nann,a\nAnn,b", "row 3: Ann is listed twice"),
        ("student,repository\n../ann,a", "cannot be a student's ID"),
        ("student,repository\nann,https://me:word@example.org/a", "holds a password"),
    ],
)
def test_a_faulty_list_is_explained(tmp_path, text, cause):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(UsageError, match=cause):
        read_listing(tmp_path / "list.csv")


@pytest.mark.parametrize("text", ["2027-02-03 23:59", "02/03/2027 23:59 -05:00", "soon"])
def test_a_deadline_must_mean_one_moment(text):
    with pytest.raises(UsageError, match="Write it like"):
        read_deadline(text)


@pytest.mark.parametrize(("letter", "most"), [("a", 100), ("学", 80)])
def test_an_id_is_short_enough_to_name_a_file(tmp_path, letter, most):
    path = tmp_path / "list.csv"
    path.write_text(f"student,repository\n{letter * most},a", "utf-8")
    assert read_listing(path)[0].student == letter * most
    path.write_text(f"student,repository\n{letter * (most + 1)},a", "utf-8")
    with pytest.raises(UsageError, match="cannot be a student's ID"):
        read_listing(path)


def scraps(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


CELL = scraps("ann", "..", "https://", "git@h:", "学" * 30, *'/\\:@"\n\0\x1b ;é-~') | st.text()


def test_any_list_is_read_or_explained(tmp_path):
    @FUZZ
    @given(st.lists(st.tuples(st.just("ann") | CELL, CELL, CELL).map(",".join), max_size=3))
    def read(rows):
        path = tmp_path / "list.csv"
        path.write_text("\n".join(["student,repository,commit", *rows]), "utf-8")
        try:
            listing = read_listing(path)
        except UsageError as error:
            assert "list.csv" in str(error)
        else:
            for wanted in listing:
                (tmp_path / f"{wanted.student}.not-fetched").touch()
                assert "/" not in wanted.student and "\0" not in wanted.repository + wanted.commit

    read()


@FUZZ
@given(
    scraps("2027-02-03", "0001-01-01", "9999-12-31", " 23:59", " -05:00", "+99", *"TZ :.9", "pm")
)
def test_any_deadline_is_a_moment_or_explained(text):
    try:
        moment = read_deadline(text)
    except UsageError as error:
        assert "Write it like" in str(error)
    else:
        assert moment.utcoffset() is not None and isinstance(moment.timestamp(), float)
