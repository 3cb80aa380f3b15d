"""A marker who uses the desk's pages and forms, with no browser."""

from bs4 import BeautifulSoup
from werkzeug.test import Client

from autograder.review.app import assignment_app
from autograder.review.desk import Desk
from autograder.review.names import key_of
from autograder.review.server import Guard

POLICY = '[rubric.style]\ntext = "The code is clear"\npoints = 5\n'
MARKUP = '<img src=x onerror="throw 1"></script>'
HEADER = f"# By Dee Søndergaard {MARKUP}"
ROSTER = """\
ID,Name,Section
ann,Ann Ames,Monday
bob,Bob Best,Monday
cy,Cy Cole,Friday
dee,Dee Søndergaard,Monday
eve,Eve East,Friday
"""
FILE = "sums/sums.py"
SITE = "http://localhost"


class Marker:
    def __init__(self, out, name):
        self.desk = Desk(out, name)
        self.guard = Guard(assignment_app(self.desk))
        self.client, self.home = Client(self.guard), f"/{self.guard.token}/"

    def open(self, path="", status=200):
        response = self.client.get(path if path.startswith("/") else self.home + path)
        assert response.status_code == status, response.text
        return BeautifulSoup(response.text, "html.parser")

    def student(self, student):
        return self.open(f"students/{key_of(student)}")

    def send(self, form, *students, status=303, **fields):
        response = self.client.post(
            f"{self.home}{form}?files={self.desk.run.files}",
            data={"student": list(map(key_of, students)), **fields},
            headers={"Origin": SITE},
        )
        assert response.status_code == status, response.text
        return BeautifulSoup(response.text, "html.parser").text

    def deduct(self, *students, item="style", points="1", comment="Poor names", **line):
        """Make a deduction for these students, and return its ID."""
        self.send("deduction", *students, item=item, points=points, comment=comment, **line)
        return list(self.desk.log.current("deduction"))[-1]["id"]

    def settle(self, student, choice, **fields):
        doubt = self.student(student).select_one("[name=doubt]")["value"]
        return self.send("settle", student, doubt=doubt, choice=choice, **fields)

    def marks(self):
        """Return each student's score and status."""
        self.desk.refresh()
        grades = {student: self.desk.grade(student) for student in self.desk.run.works}
        return {student: (grade.score, grade.status) for student, grade in grades.items()}

    def queue(self, query=""):
        sections = self.open(query).select("section")
        return {s.h2.span.text: [th.text.strip() for th in s("th")] for s in sections}


def graded(room):
    """Grade again, and return each student's score and status."""
    room.grade()
    rows = room.sheet("grades.csv")
    return {r["student"]: (float(r["score"]) if r["score"] else None, r["status"]) for r in rows}
