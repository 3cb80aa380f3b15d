"""Whatever is typed in the staff folder gives marks, or an error that names the file."""

from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from autograder.common.errors import UsageError
from autograder.gradebook.grades import final_grade
from autograder.gradebook.policy import read_policy
from autograder.gradebook.staff import Staff
from autograder.intake.entries import Entry
from autograder.portable.results import Result
from tests.autograder.damage import damaged

FILES = {
    "policy.toml": 'timezone = "Asia/Tokyo"\ndeadline = "2027-02-03 23:59"\n'
    "[late]\npercent = 10\n[rubric.style]\npoints = 5\n",
    "marks.csv": "student,item,points,comment\nann,style,4.5,Good\nann,adjustment,-1,\n",
    "extensions.csv": "student,until,days\nann,2027-02-05 17:00,\nbo,,2\n",
    "submitted.csv": "student,submitted\nann,2027-02-06T09:15:00-05:00\nbo,6 Feb 2027 5pm\n",
}


@given(st.one_of(st.tuples(st.just(name), damaged(text)) for name, text in FILES.items()))
def test_a_damaged_file_is_used_or_refused(tmp_path_factory, damage):
    folder = tmp_path_factory.getbasetemp() / "staff"
    folder.mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_bytes(damage[1] if name == damage[0] else text.encode())
    try:
        staff = Staff(folder, read_policy(folder / "policy.toml"), {}, {"ann": (), "bo": ()})
    except UsageError as error:
        assert str(folder) in str(error)
        return
    for student in ("ann", "bo"):
        entry = Entry(student, submitted_at=datetime(2027, 2, 4))
        mark = final_grade(entry, Result(student, "a", 0), staff.entries_for[student], staff.policy)
        assert mark.score >= 0
