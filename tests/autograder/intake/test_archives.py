"""A zip that is not whole never passes for a smaller one."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given

from autograder.intake.archives import DAMAGE, members
from tests.autograder.damage import damaged
from tests.autograder.intake.helpers import zipped

WORK = {f"{student}.zip": zipped({"a.py": student * 20}) for student in ("ann", "bo")}


def test_a_zip_that_is_cut_short_is_not_taken_for_the_last_zip_within_it():
    whole = zipped(WORK, zipfile.ZIP_STORED)
    assert [name for name, _ in members(io.BytesIO(whole))] == list(WORK)
    for length in range(len(whole)):
        with pytest.raises(DAMAGE):
            list(members(io.BytesIO(whole[:length])))


def test_a_zip_with_more_files_than_its_last_record_can_count(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    content = zipped(WORK)
    content = content[:-14] + b"\xff" * 12 + content[-2:]
    assert [name for name, _ in members(io.BytesIO(content))] == list(WORK)


@given(damaged(zipped(WORK), zipped(WORK, zipfile.ZIP_STORED)))
def test_a_damaged_zip_gives_all_its_files_or_an_error(content):
    with suppress(*DAMAGE):
        found = []
        for _, file in members(io.BytesIO(content)):
            with file.open() as opened:
                found.append(opened.read())
        assert found == list(WORK.values())
