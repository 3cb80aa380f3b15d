"""Builds downloads and reads what comes back."""

import csv
import io
import zipfile
from pathlib import Path

from autograder.course.lookup import find_assignment
from autograder.intake.download import read_intake

SEARCH = find_assignment("search")

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (5149),Search (5150),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Doe, Jane",4021,s77,jdoe,A,4.00,,80
"Núñez, José",4022,s78,j_nunez,A,5.00,,100
"Away, Al",4023,s79,away,A,,3.00,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 4021","Jane Doe",jdoe@example.edu,Submitted,,20.00,Yes,\
"Wednesday, 3 February 2027, 1:20 PM",-,Earlier comment
"Participant 4022","José Núñez",jn@example.edu,Submitted,,20.00,Yes,-,-,
"Participant 4023","Al Away",away@example.edu,"No submission",,20.00,Yes,-,-,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 25 Score] |1",\
"Search [Total Pts: 20 Score] |5150"
"Doe","Jane","jdoe","77","4.00","Needs Grading"
"Núñez","José","j_nunez","78","5.00","Needs Grading"
"Away","Al","away","79","",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Search Points Grade <Numeric MaxPoints:20>,\
End-of-Line Indicator
#4022,#jdoe,Doe,Jane,,#
#4021,#j_nunez,Núñez,José,,#
#4023,#away,Away,Al,,#
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def download(folder, files, unzipped=False):
    if not unzipped:
        (folder / "download.zip").write_bytes(zipped(files))
        return folder / "download.zip"
    for name, content in files.items():
        path = folder / "download" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "download"


def sheet(folder, text, encoding="utf-8"):
    (folder / "roster.csv").write_bytes(text.encode(encoding))
    return folder / "roster.csv"


def take_in(folder, files, roster=None, unzipped=False):
    return read_intake(SEARCH, download(folder, files, unzipped), roster and sheet(folder, roster))


def work(intake):
    """The files of each student who has some."""
    return {
        entry.student: {str(path): text for path, text in entry.read().items()}
        for entry in intake.entries
        if not entry.problem and not entry.missing
    }


def by_id(intake):
    return {entry.student: entry for entry in intake.entries}


def rows(path: Path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))
