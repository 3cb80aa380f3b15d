import io
import zipfile

import openpyxl
import pytest

from autograder.common import sheets
from autograder.common.errors import UsageError
from autograder.common.sheets import read_sheet
from tests.autograder.intake.helpers import zipped


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("李明", "utf-8"),
        ("李明", "utf-8-sig"),
        ("李明", "utf-16"),
        ("Zoë", "cp1252"),
        ("Zoë", "utf-8"),
    ],
)
def test_a_short_file_keeps_its_names(tmp_path, name, encoding):
    (tmp_path / "roster.csv").write_text(f"ID,Name\n1,{name}\n", encoding)
    assert read_sheet(tmp_path / "roster.csv", "ID".__eq__) == (["ID", "Name"], {2: ["1", name]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1250"])
def test_only_a_guessed_encoding_is_said(tmp_path, caplog, encoding):
    (tmp_path / "roster.csv").write_text("ID;Name\n1;Łukasz Dvořák\n", encoding)
    read_sheet(tmp_path / "roster.csv", "ID".__eq__)
    assert ("Save it as CSV UTF-8" in caplog.text) == (encoding == "cp1250")


def workbook(path, cells, claimed_size):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    old, new = (f'<dimension ref="{size}"' for size in (book.active.dimensions, claimed_size))
    assert old in parts["xl/worksheets/sheet1.xml"]
    path.write_bytes(zipped({name: text.replace(old, new) for name, text in parts.items()}))
    return sum(len(text.replace(old, new).encode()) for text in parts.values())


@pytest.mark.parametrize("claimed_size", ["A1:A2", "A1:XFD1048576"])
def test_a_workbook_is_read_whole_whatever_size_it_claims(tmp_path, claimed_size):
    cells = {"A1": "ID", "A2": 0, "A3": 8, "B3": "a note", "A250000": " "}
    workbook(tmp_path / "a.xlsx", cells, claimed_size)
    rows = {2: ["0", ""], 3: ["8", "a note"]}
    assert read_sheet(tmp_path / "a.xlsx", "ID".__eq__) == (["ID", ""], rows)


def test_what_a_workbook_may_unpack_to(tmp_path, monkeypatch):
    size = workbook(tmp_path / "a.xlsx", {"A1": "ID", "A2": 7}, "A1:A2")
    monkeypatch.setattr(sheets, "MAX_SHEET_BYTES", size)
    assert read_sheet(tmp_path / "a.xlsx", "ID".__eq__)[1] == {2: ["7"]}
    monkeypatch.setattr(sheets, "MAX_SHEET_BYTES", size - 1)
    with pytest.raises(UsageError, match="unpacks to more"):
        read_sheet(tmp_path / "a.xlsx", "ID".__eq__)


def test_short_rows_under_a_wide_header_are_refused_before_they_are_filled_out(tmp_path):
    (tmp_path / "a.csv").write_text("ID" + "," * 100_000 + "\n7" * 200)
    with pytest.raises(UsageError, match="20,000,000 cells"):
        read_sheet(tmp_path / "a.csv", "ID".__eq__)
