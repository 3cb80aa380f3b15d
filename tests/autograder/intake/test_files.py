"""What is read from a submission, and each stated limit from both sides."""

import contextlib
import io
import os
import random
import tarfile
import zipfile

import pytest

from autograder.intake import files
from autograder.intake.files import MB, UNREAD, Refused, read_files
from autograder.intake.names import safe_id, uncopied
from tests.autograder.intake.helpers import download, link, zipped


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path_factory):
    def read_all(contents):
        path = download(tmp_path_factory.mktemp("work"), contents, request.param == "folder")
        return {str(name): text for name, text in read_files(path).items()}

    return read_all


def test_code_notebooks_and_answer_sheets_are_read_and_nothing_else(read):
    wanted = {"a/b.py": "1", "Work.ipynb": "2", "Answers (1).txt": "3"}
    others = ["README.md", ".ipynb_checkpoints/Work.ipynb", "env/pyvenv.cfg", "env/bin/tool.py"]
    assert read(wanted | dict.fromkeys(others, "")) == wanted


def test_work_beside_a_virtual_environment_is_kept(read):
    assert read({"pyvenv.cfg": "", "bin/tool.py": "", "kit/a.py": "1"}) == {"kit/a.py": "1"}


def test_two_zips_do_not_overwrite_each_other(read):
    found = read({"old.zip": zipped({"a.py": "1"}), "new.zip": zipped({"a.py": "2"})})
    assert found == {"old.zip/a.py": "1", "new.zip/a.py": "2"}


def test_an_archive_of_another_kind_is_not_a_silent_zero(read):
    with pytest.raises(Refused, match=r"work\.rar"):
        read({"work.rar": "Rar!"})


def test_other_files_that_could_hold_work_are_listed(read):
    found = read({"a.py": "1", "notes.txt": "2", "scan.jpg": "3", "b.py": r"{\rtf1", "no.pdf": ""})
    assert found == {"a.py": "1", "notes.txt": "2", "scan.jpg": UNREAD, "b.py": UNREAD}
    assert read({"a.py": "1", "out.txt": "x" * (MB + 1)})["out.txt"] == UNREAD


def tarred(contents, mode="w:gz", **header):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, text in contents.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            for key, value in header.items():
                setattr(info, key, value)
            archive.addfile(info, io.BytesIO(text))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "mode"),
    [("w.tar", "w"), ("w.tgz", "w:gz"), ("w.tar-1.gz", "w"), ("w.tbz", "w:bz2"), ("W.TXZ", "w:xz")],
)
def test_tar_archives_are_read(read, name, mode):
    contents = {"./é/a.py": b"1", "in.tgz": tarred({"b.py": b"2"}), "._a.py": b"3"}
    assert read({name: tarred(contents, mode)}) == {"é/a.py": "1", "in.tgz/b.py": "2"}


def test_a_tar_archive_is_held_to_the_rules_for_zips(read, monkeypatch):
    with pytest.raises(Refused, match="outside"):
        read({"w.tgz": tarred({"../a.py": b""})})
    with pytest.raises(Refused, match="is a link"):
        read({"w.tgz": tarred({"a.py": b""}, type=tarfile.SYMTYPE, linkname="b.py")})
    monkeypatch.setattr(files, "MAX_ZIP_BYTES", MB)
    with pytest.raises(Refused, match="zips pass"):
        read({"w.tgz": tarred({"zeros": bytes(2 * MB)})})


@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_a_tar_archive_that_is_cut_short_is_read_whole_or_listed_as_unread(read, mode):
    whole = tarred({"a.py": b"1", "b.py": b"2"}, mode)
    for length in range(0, min(len(whole), 2600), 64):
        found = read({"c.py": "", "w.tar": whole[:length]})
        assert found.get("w.tar") == UNREAD or found["w.tar/b.py"] == "2"


def test_total_size(read):
    full = {f"{n}.py": b"#" * MB for n in range(files.MAX_TOTAL_BYTES // MB)}
    assert len(read(full)) == len(full)
    with pytest.raises(Refused, match="20 MB in all"):
        read(full | {"more.zip": zipped({"answers.txt": "#"})})


def test_notebook_size(read):
    full = {"a.ipynb": b" " * files.MAX_NOTEBOOK_BYTES}
    assert len(read(full)["a.ipynb"]) == files.MAX_NOTEBOOK_BYTES
    with pytest.raises(Refused, match="notebooks pass 50 MB"):
        read(full | {"b.ipynb": " "})


def test_zip_size(tmp_path, monkeypatch):
    path = download(tmp_path, {"a.py": "1"})
    monkeypatch.setattr(files, "MAX_ZIP_BYTES", path.stat().st_size)
    assert read_files(path)
    monkeypatch.setattr(files, "MAX_ZIP_BYTES", path.stat().st_size - 1)
    with pytest.raises(Refused, match="zips pass"):
        read_files(path)


def test_number_of_files(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_ENTRIES", 20)
    full = {f"{n}.py": "" for n in range(20)}
    assert read(full) == full
    with pytest.raises(Refused, match="more than 20 files"):
        read(full | {"one.more": ""})


def test_nesting(tmp_path):
    contents = {"a.py": "1"}
    for _ in range(files.MAX_ZIP_DEPTH - 1):
        contents = {"inner.zip": zipped(contents)}
    assert list(read_files(download(tmp_path, contents)).values()) == ["1"]
    with pytest.raises(Refused, match="nested more than 3"):
        read_files(download(tmp_path, {"inner.zip": zipped(contents)}))


@pytest.mark.parametrize("name", ["/a.py", "C:\\a.py", "a\\..\\..\\b.txt", ".git/../../a"])
def test_any_path_that_escapes(tmp_path, name):
    with pytest.raises(Refused, match="outside"):
        read_files(download(tmp_path, {name: "", "fine.py": ""}))


def test_a_virtual_environments_links_are_no_fault(tmp_path):
    contents = {"a.py": "", "env/pyvenv.cfg": "", link("env/bin/python"): "python3"}
    assert len(read_files(download(tmp_path, contents))) == 1


def test_a_linked_folder_is_refused(tmp_path):
    folder = download(tmp_path, {"a.py": ""}, unzipped=True)
    (folder / "search").symlink_to(tmp_path)
    with pytest.raises(Refused, match="search is a link"):
        read_files(folder)


@pytest.mark.skipif(os.geteuid() == 0, reason="root can list any folder")
def test_a_folder_that_cannot_be_listed_is_not_taken_for_empty(tmp_path):
    folder = download(tmp_path, {"kit/a.py": ""}, unzipped=True)
    (folder / "kit").chmod(0)
    with pytest.raises(PermissionError):
        read_files(folder)
    (folder / "kit").chmod(0o700)


def test_compression_that_has_no_bound_is_refused(read):
    with pytest.raises(Refused, match="Deflate"):
        read({"work.zip": zipped({"a.py": ""}, zipfile.ZIP_BZIP2)})


def test_a_zip_with_damaged_bytes_is_read_rightly_or_refused(tmp_path):
    text, rng = "x = 1\n" * 50, random.Random(0)
    sound, path = zipped({"é/a.py": text}), tmp_path / "work.zip"
    for _ in range(600):
        damaged = bytearray(sound)
        damaged[rng.randrange(len(sound))] = rng.choice([0, 255, rng.randrange(256)])
        path.write_bytes(damaged)
        with contextlib.suppress(Refused):
            assert set(read_files(path).values()) <= {text}


@pytest.mark.parametrize(
    "suffix", ["-2", " (1)", "(3)-1", " - Copy", " 2", "-0a1b2c3d-0000-4000-8000-0123456789ab"]
)
def test_copies(suffix):
    assert uncopied(f"search{suffix}.py") == "search.py"


def test_ids_are_safe_and_stay_distinct():
    odd = ["", ".", "..", "a/b", "a\\b", "CON", "a.", "é" * 200, "é" * 201, "a\n", "\udcff"]
    safe = [safe_id(text) for text in odd]
    assert len(set(safe)) == len(odd)
    assert not set(safe) & set(odd)
    assert all(text.isprintable() and len(text.encode()) <= 200 for text in safe)
    assert safe_id("Jose\u0301 O'Neil") == "José O'Neil"


@pytest.mark.parametrize(("name", "encoding"), [("Łódź", "cp1250"), ("表", "shift_jis")])
def test_a_declared_encoding_is_honoured(read, name, encoding):
    text = f"# -*- coding: {encoding} -*-\n{name} = 1"
    assert read({"a.py": text.encode(encoding)}) == {"a.py": text}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_brings_no_warning(read, caplog, encoding):
    assert read({"a.py": "".encode(encoding)}) == {"a.py": ""}
    assert not caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_however_it_was_saved(read, encoding):
    text = "coût = 1 – 2"
    assert read({"answers.txt": text.encode(encoding)}) == {"answers.txt": text}
