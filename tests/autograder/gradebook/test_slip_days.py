"""One allowance of late days, spent over several output folders."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.autograder.gradebook.classroom import write

pytestmark = pytest.mark.usefixtures("without_locating")

POLICY = """
timezone = "America/Toronto"
deadline = "{deadline}"
[late]
percent = 10
zero_after = 3
[slip_days]
total = 3
per_assignment = 2
earlier = {earlier}
"""


@pytest.fixture
def grade(room, tmp_path):
    """Grade the assignment that is due on the 10th of a month. `days` has the day of each work."""

    def run(month, earlier, *options, status=0, **days):
        room.out = tmp_path / f"month{month}"
        folders = [f"../month{each}" for each in earlier]
        room.staff("policy.toml", POLICY.format(deadline=f"2020-{month:02}-10", earlier=folders))
        rows = [f"{student},2020-{month:02}-{day:02} 12:00" for student, day in days.items()]
        room.staff("submitted.csv", "\n".join(["student,submitted", *rows]))
        command = ["grade", room.assignment, room.folder, "--out", room.out, "--jobs", 1]
        return room.run(*command, *options, status=status)

    return run


def spent(room):
    return {row["student"]: (row["spent"], row["left"]) for row in room.sheet("slip-days.csv")}


def held(room):
    return [row["student"] for row in room.sheet("grades.csv") if row["status"] == "held"]


def test_days_are_spent_until_they_run_out_and_never_in_vain(room, grade):
    grade(1, [], ann=13, bob=10, cy=25)
    assert room.scores() == {"ann": "9", "bob": "8", "cy": "0"}
    assert spent(room) == {"ann": ("2", "1"), "bob": ("0", "3"), "cy": ("0", "3")}
    assert "You spent 2 slip days, which leaves 1." in room.feedback("ann")
    for _ in range(2):  # a rerun spends nothing twice
        grade(2, [1], ann=12, bob=10, cy=12)
        assert room.scores() == {"ann": "9", "bob": "8", "cy": "10"}
        assert spent(room) == {"ann": ("1", "0"), "bob": ("0", "3"), "cy": ("2", "1")}
    assert held(room) == []


def test_an_extension_gives_days_back_and_later_marks_wait_for_a_regrade(room, grade, tmp_path):
    grade(1, [], ann=12, bob=10, cy=10)
    grade(2, [1], ann=12, bob=10, cy=10)
    write(tmp_path / "month1/staff/extensions.csv", "student,days\nann,2\n")
    grade(1, [], ann=12, bob=10, cy=10)
    assert "month2 was graded with another count" in grade(3, [2, 1], ann=11, bob=11, cy=10)
    assert held(room) == ["ann"]
    grade(2, [1], ann=12, bob=10, cy=10)
    grade(3, [2, 1], ann=11, bob=11, cy=10)
    assert (held(room), spent(room)["ann"]) == ([], ("1", "0"))


def test_an_unknown_time_holds_a_later_mark_only_if_that_work_is_late(room, grade):
    grade(1, [], cy=10)
    assert "not settled yet" in grade(2, [1], ann=11, bob=10, cy=11)
    assert held(room) == ["ann"]


def test_a_student_whose_id_changed_is_held_unless_a_roster_has_both(room, grade, tmp_path):
    grade(1, [], ann=12, bob=10, cy=10)
    (room.folder / "ann").rename(room.folder / "4021")
    assert "cannot tell which" in grade(2, [1], bob=11, cy=10, **{"4021": 12})
    assert held(room) == ["4021"]
    write(tmp_path / "roster.csv", "ID,Username\n4021,ann\n2,bob\n3,cy\n")
    grade(2, [1], "--roster", tmp_path / "roster.csv", bob=11, cy=10, **{"4021": 12})
    assert (held(room), room.scores()["4021"]) == ([], "9")


def test_moodles_numbers_do_not_carry_days_to_someone_else(room, grade, tmp_path):
    def hand_in(*names):
        room.folder = tmp_path / names[0]
        for number, name in enumerate(names, 1):
            room.hand_in(f"{name}_{number}_assignsubmission_file")

    hand_in("Ann Ash", "Bob Birch")
    grade(1, [], **{"1": 12, "2": 10})
    hand_in("Bob Birch", "Ann Ash")
    grade(2, [1], **{"1": 12, "2": 12})
    assert (held(room), room.scores()) == ([], {"1": "10", "2": "9"})


def test_a_wrong_list_of_earlier_folders_is_named(room, grade):
    assert "Grade it with [slip_days] first" in grade(1, [5], status=2)
    grade(2, [], ann=10)
    assert "whose deadline is later" in grade(1, [2], status=2)
    assert "own folder" in grade(2, [2], status=2)
    assert "month2 are not counted" in grade(3, [], ann=10)


def test_hidden_cases_wait_for_the_slip_days(room):
    yesterday = datetime.now(UTC) - timedelta(days=1)
    room.staff("policy.toml", POLICY.format(deadline=yesterday.isoformat(), earlier=[]))
    assert "Feedback for 3 student(s) shows public cases only" in room.grade()
