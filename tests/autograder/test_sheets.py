import pytest

from autograder.sheets import read_sheet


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
