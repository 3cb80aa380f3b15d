"""Whatever comes in, no mark goes to the wrong student and no work vanishes."""

from contextlib import suppress
from itertools import permutations

from hypothesis import assume, given
from hypothesis import strategies as st

from autograder.common.errors import UsageError
from autograder.gradebook.uploads import write_gradebook
from autograder.intake.download import read_intake
from autograder.intake.names import words
from autograder.intake.platforms.roster import squashed
from tests.autograder.damage import damaged
from tests.autograder.intake import helpers
from tests.autograder.intake.helpers import SEARCH, download, take_in

GRADEBOOKS = helpers.CANVAS, helpers.MOODLE, helpers.BLACKBOARD, helpers.BRIGHTSPACE
WORK = {"4021.py": "", "jdoe.py": ""}


@given(damaged(*GRADEBOOKS, "ID,Name,Team,Submitted\n4021,Jo,1,2027-02-03 13:20\n4022,Al,1,\n"))
def test_a_damaged_roster_is_used_or_refused(tmp_path_factory, content):
    folder = tmp_path_factory.getbasetemp()
    (folder / "roster.csv").write_bytes(content)
    with suppress(UsageError):
        intake = read_intake(SEARCH, download(folder, WORK), folder / "roster.csv")
        marks = {person.key: 1 for person in intake.roster.people}
        upload = write_gradebook(marks, folder, intake.roster, title="Search", max_score=2)
        assert len(helpers.rows(upload.path)) > 1


# Few enough that students often share a name, or have a number that is another's of another kind.
NAMES = st.sampled_from(["Jo Ng", "Ng Jo", "Jo-Ng", "José Li", "Jose Li", "Li", "u1 Li", "Jo - Li"])
NUMBERS = st.permutations(["101", "102", "103", "104", "105"])
ENTRIES = [
    "{squashed}_{internal}_9{internal}_2027_{number}.py",
    "{squashed}_LATE_{internal}_9{internal}_informed.py",
    "{name}_{internal}_assignsubmission_file/informed.py",
    "HW_1_{user}_attempt_2027-02-03-13-20-05_informed.py",
    "{internal}-7 - {name} - Feb 3, 2027 120 PM/informed.py",
    "{internal}-7 - {user} {name} - Feb 3, 2027 120 PM/informed.py",
    *["{number}.py", "{user}/informed.py"],
]
ROSTERS = {
    "Student,ID,SIS User ID,SIS Login ID,Section,Search (1)": "{name},{internal},{number},{user},,",
    "Student ID,Name,Email": "{number},{name},{user}@example.edu",
    "OrgDefinedId,Username,Name,Search Points Grade": "#{number},#{user},{name},",
}


@st.composite
def classes(draw):
    rows = zip(draw(st.lists(NAMES, min_size=2)), draw(NUMBERS), draw(NUMBERS), strict=False)
    people = [
        {"name": name, "internal": internal, "number": number, "user": f"u{row}", "row": row}
        for row, (name, internal, number) in enumerate(rows, 2)
    ]
    # Nothing can tell a student from one who has both their name and their number.
    for one, other in permutations(people, 2):
        namesakes = sorted(words(one["name"])) == sorted(words(other["name"]))
        assume(not (namesakes and one["internal"] == other["number"]))
    return people


@given(classes(), st.integers(1, 5), st.sampled_from(ENTRIES), st.sampled_from(sorted(ROSTERS)))
def test_work_goes_to_its_author_or_to_no_row(tmp_path_factory, people, present, entry, header):
    roster = "\n".join([header, *(ROSTERS[header].format(**person) for person in people)])
    files = {
        entry.format(squashed=squashed(person["name"]), **person): str(person["row"])
        for person in people[:present]
    }
    intake = take_in(tmp_path_factory.getbasetemp(), files, roster)
    found = [(*e.read().values(), person) for e, person in intake.enrolled if not e.missing]
    assert sorted(text for text, _ in found) == sorted(files.values())
    assert all(text == str(person.row) for text, person in found if person)
