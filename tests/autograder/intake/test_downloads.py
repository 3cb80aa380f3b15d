"""Each platform's download, as it comes."""

import pickle
import tracemalloc
import unicodedata
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.errors import UsageError
from autograder.intake.download import read_intake
from autograder.intake.files import Refused
from autograder.intake.names import LONGEST_NAME
from autograder.intake.platforms.filenames import READERS, brightspace, canvas
from tests.autograder.intake.helpers import SEARCH, by_id, download, link, take_in, work, zipped

NAMES = {
    "Canvas": "{name}_{id}_88310_{file}",
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "Moodle 4.0": "{name}_{id}_assignsubmission_file_/{file}",
    "Moodle flat": "{name}_{id}_assignsubmission_file_{file}",
    "Blackboard": "HW_1_{id}_attempt_2027-02-03-13-20-05_{file}",
    "Brightspace": "{id}-5150 - {name} - Feb 3, 2027 120 PM/{file}",
    "Brightspace flat": "{id}-5150 - {name} - Feb 3, 2027 120 PM - {file}",
    " plain": "{id}/{file}",
}
LITTER = {".DS_Store": "", "__MACOSX/x/._informed.py": "junk"}


def named(layout, student, file, name="Jane"):
    return NAMES[layout].format(id=student, file=file, name=name)


@pytest.mark.parametrize("layout", NAMES)
@pytest.mark.parametrize("form", ["zip", "folder", "wrapped"])
def test_each_layout_gives_each_student_their_files(tmp_path, layout, form):
    files = LITTER | {
        named(layout, 4021, "informed.py"): "a",
        named(layout, 4021, "my_1_2_tools.py"): "b",
        named(layout, 4022, "work.zip", "José"): zipped({"kit/search/informed.py": "c"} | LITTER),
    }
    if form == "wrapped":
        files = {f"Downloads/week 3/{name}": text for name, text in files.items()}
    intake = take_in(tmp_path, files, unzipped=form == "folder")
    assert intake.platform == layout.split(" ")[0]
    assert work(intake) == {
        "4021": {"informed.py": "a", "my_1_2_tools.py": "b"},
        "4022": {"kit/search/informed.py": "c"},
    }
    assert len(intake.entries) == 2
    assert pickle.loads(pickle.dumps(intake.entries[0])).read() == intake.entries[0].read()


@pytest.mark.parametrize("layout", NAMES)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"../../informed.py": ""}), "outside"),
        (zipped({"informed.py": "", link("data"): "elsewhere"}), "link"),
        (zipped({"informed.py": " " * (2**20 + 1)}), "larger than 1 MB"),
        (b"PK cut short", "cannot be unzipped"),
    ],
    ids=["escape", "link", "large", "damaged"],
)
def test_a_bad_archive_is_refused_for_its_student_alone(tmp_path, layout, content, cause):
    files = {named(layout, 4021, "work.zip"): content, named(layout, 4022, "informed.py"): "fine"}
    bad, good = take_in(tmp_path, files).entries
    with pytest.raises(Refused, match=cause):
        bad.read()
    assert list(good.read().values()) == ["fine"]


@pytest.mark.parametrize("layout", ["Moodle", " plain"])
def test_a_path_that_climbs_into_a_classmates_folder_is_not_theirs(tmp_path, layout):
    theirs = named(layout, 4022, "informed.py")
    files = {named(layout, 4021, f"../{theirs}"): "planted", theirs: "own", "../stray.py": ""}
    entries = by_id(take_in(tmp_path, files))
    assert list(entries.pop("4022").read().values()) == ["own"]
    assert len(entries) == 2
    for entry in entries.values():
        with pytest.raises(Refused):
            entry.read()


def test_canvas_takes_the_later_upload_of_a_renamed_file(tmp_path):
    intake = take_in(
        tmp_path,
        {
            "doe_LATE_4021_1000_heuristics-2.py": "new",
            "doe_4021_999_heuristics.py": "old",
            "doe_4021_5_part-1.py": "one",
            "doe_4021_6_part-2.py": "two",
        },
    )
    assert work(intake)["4021"] == {"heuristics.py": "new", "part-1.py": "one", "part-2.py": "two"}
    assert intake.entries[0].notes == ("Canvas marks it late.",)


def test_canvas_names_with_numbers_in_them():
    assert canvas("team_1_4021_88310_2_search.py").student == "4021"
    assert canvas("team_101_4021_88310_search.py", {"4021"}).student == "4021"
    assert canvas("_4021_88310_search.py").student == "4021"
    assert canvas("LATE_anon_aB3xZ_88310_search.py").student == "aB3xZ"


@pytest.mark.parametrize("suffix", [".py", "/informed.py"])
def test_ids_that_only_look_like_canvas_names_are_not_merged(tmp_path, suffix):
    students = {"cs_101_2027_ann", "cs_101_2027_bo"}
    assert set(work(take_in(tmp_path, {student + suffix: "" for student in students}))) == students


def test_work_that_cannot_be_graded_is_listed_with_its_cause(tmp_path):
    files = {
        "a_4021_1_report.pdf": "",
        "b_4022_text.html": "",
        "c_4023_3_informed.py": "",
        "d_4023_4_informed.py": "",
        "emailed.py": "",
    }
    problems = {entry.student: entry.problem for entry in take_in(tmp_path, files).entries}
    assert "report.pdf" in problems["4021"]
    assert "text.html" in problems["4022"]
    assert "different names" in problems["4023"]
    assert "not one that Canvas gives" in problems["emailed.py"]


@pytest.mark.parametrize("unzipped", [False, True])
def test_blackboard_follows_the_receipts_and_the_latest_attempt(tmp_path, unzipped):
    first, second, third = (f"HW_1_j_doe_attempt_2027-02-0{day}-13-20-05" for day in (3, 4, 5))
    receipt = (
        "Nom : Jane (JD) Doe (j_doe)\r\n\r\n\tNom d'origine : é.py\r\n\tNom du fichier : {}\r\n"
    )
    files = {
        f"{first}_informed.py": "old",
        f"{second}.txt": receipt.format(f"{second}_c3a9"),
        f"{second}_c3a9": "new",
        f"{third}.txt": "Name: Jane (JD) Doe (j_doe)\nComments: sorry",
    }
    intake = take_in(tmp_path, files, unzipped=unzipped)
    assert work(intake) == {"j_doe": {"é.py": "new"}}
    (entry,) = intake.entries
    assert (entry.name, entry.submitted_at) == ("Jane (JD) Doe", datetime(2027, 2, 4, 13, 20, 5))
    assert "Only an earlier attempt has informed.py." in [doubt.reason for doubt in entry.doubts]


def test_blackboard_without_receipts_tells_title_from_username_by_the_roster(tmp_path):
    files = {f"HW_s_{user}_attempt_2027-02-03-13-20-05_a.py": "" for user in ("1", "2")}
    assert set(work(take_in(tmp_path, files, "Username\ns_1\ns_2\n"))) == {"s_1", "s_2"}


def test_brightspace_orders_attempts_by_time_and_not_by_spelling(tmp_path):
    times = ["Feb 3, 2027 1230 PM", "Feb 3, 2027 120 PM", "Jan 30, 2027 1159 PM"]
    files = {f"4021-5150 - Jane Doe - {time}/informed.py": time for time in times}
    intake = take_in(tmp_path, files | {"index.html": ""})
    assert work(intake) == {"4021": {"informed.py": times[1]}}
    assert [entry.submitted_at for entry in intake.entries] == [datetime(2027, 2, 3, 13, 20)]


@pytest.mark.parametrize(
    ("text", "hour"),
    [("Feb 3, 2027 1205 AM", 0), ("3 February 2027 1305", 13), ("Feb 3, 2027 105\u202fp.m.", 13)],
)
def test_brightspace_times(text, hour):
    assert brightspace(f"1-2 - Doe - Smith - {text}").time == datetime(2027, 2, 3, hour, 5)


def test_attempts_that_cannot_be_ordered_are_not_guessed_between(tmp_path):
    files = {f"1-2 - Jo - {day} févr. 2027 1320/informed.py": day for day in ("3", "10")}
    assert "cannot be ordered" in take_in(tmp_path, files).entries[0].problem


def test_a_student_whose_name_starts_with_a_dot_is_not_litter(tmp_path):
    assert set(work(take_in(tmp_path, {named("Moodle", 7, "a.py", ". Singh"): ""}))) == {"7"}


@pytest.mark.parametrize(
    ("form", "encoding"), [("NFD", "utf-8"), ("NFC", "utf-8"), ("NFC", "cp437")]
)
def test_accents_in_a_zip_without_the_utf8_flag(tmp_path, form, encoding):
    raw = unicodedata.normalize(form, "José").encode(encoding)
    path = download(tmp_path, {"X" * len(raw) + "/informed.py": "", "bo/informed.py": ""})
    path.write_bytes(path.read_bytes().replace(b"X" * len(raw), raw))
    assert set(by_id(read_intake(SEARCH, path))) == {"José", "bo"}


def test_a_zip_of_one_student_is_not_taken_for_a_class_of_files(tmp_path):
    assert set(work(take_in(tmp_path, {"class/ann/search/informed.py": ""}))) == {"ann"}
    files = {"class/ann.py": "", "class/bo.ipynb": "", "README.txt": ""}
    assert set(work(take_in(tmp_path, files))) == {"ann", "bo"}


def test_a_download_that_is_cut_short_or_empty_says_so(tmp_path):
    path = download(tmp_path, LITTER)
    with pytest.raises(UsageError, match="no submissions"):
        read_intake(SEARCH, path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(UsageError, match="whole zip"):
        read_intake(SEARCH, path)


def test_memory_does_not_grow_with_what_students_wrote(tmp_path):
    count, text = 500, "#" * 100_000
    path = download(tmp_path, {named("Moodle", n, "informed.py"): text for n in range(count)})
    tracemalloc.start()
    total = sum(len(t) for e in read_intake(SEARCH, path).entries for t in e.read().values())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == count * len(text)
    assert peak < total / 10


LETTERS = st.text("abéñ李ßO'-", min_size=1, max_size=8)
FILES = st.text("ab_12 -()é", max_size=10).map("x{}.py".format)


@given(st.sampled_from(sorted(set(NAMES) - {" plain"})), LETTERS, st.integers(100, 10**9), FILES)
def test_any_name_that_a_platform_writes_is_read_back(layout, name, student, file):
    top, _, inside = named(layout, student, file, name).partition("/")
    label = READERS[layout.split(" ")[0]](top, ())
    assert (label.student.removeprefix("HW_1_"), label.file or inside) == (str(student), file)


PIECES = [
    *["/", "\\", "..", ".", "_", " - ", "-", "A", "a", "é", "e\u0301", "\n", "#", "=", ":", "con"],
    *["_12_", "_345_", "_LATE", "anon_", "_assignsubmission_file", "1-2 - ", "²", "٣", "x" * 150],
    *["_attempt_2027-02-03-13-20-05", "Feb 31, 2027 1399 PM", ".py", ".txt", ".zip", "text.html"],
]
NOISE = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@settings(max_examples=400)
@given(
    layout=st.sampled_from(sorted(NAMES)),
    odd=st.lists(NOISE | st.tuples(NOISE | st.integers(1, 3), NOISE, NOISE), max_size=4),
    roster=st.sampled_from([None, "ID,Name,Team\nA,a,1\n12,é,1\n../b,a,\n"]),
)
def test_no_name_crashes_or_gives_an_unsafe_id(tmp_path_factory, layout, odd, roster):
    folder = tmp_path_factory.getbasetemp()
    files = {name if isinstance(name, str) else named(layout, *name): "odd" for name in odd}
    files |= {named(layout, 9000 + n, "informed.py", "Zed"): f"{n}" for n in range(9)}
    entries = take_in(folder, files, roster).entries
    assert len({entry.student.casefold() for entry in entries}) == len(entries)
    found = []
    for entry in entries:
        assert (folder / entry.student).resolve().parent == folder
        assert len(entry.student.encode()) <= 255
        assert entry.student.isprintable()
        try:
            found.append(list(entry.read().values()))
        except Refused as refusal:
            assert str(refusal)
    assert all(found.count([f"{n}"]) == 1 for n in range(9))


def test_the_longest_name_that_is_read_as_a_platforms(tmp_path):
    longest = "a_4021_1_informed".ljust(LONGEST_NAME - 3, "x") + ".py"
    files = {longest: "", "b" + longest: "", "c_4023_3_informed.py": ""}
    *read, stray = take_in(tmp_path, files).entries
    assert [entry.student for entry in read] == ["4021", "4023"]
    assert "not one that Canvas gives" in stray.problem
