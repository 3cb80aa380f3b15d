"""A two-page quiz, and students who sit it."""

import csv
import json
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from autograder.exams.scanning.alignment import find_codes
from autograder.exams.scanning.sources import render
from autograder.exams.stored import read_layout
from benchmarks.simulated_scripts import ZOOM, Pen

QUIZ = """
title = "Quiz"
id_digits = 4
questions = [
    { text = "Which is complete?", options = ["DFS", "BFS", "Greedy"], answer = "BFS", points = 2 },
    { text = "Optimal?", options = ["UCS", "DFS", "A*"], answer = ["UCS", "A*"], points = 4 },
    { text = "What is 3 - 15.5?", answer = -12.5, points = 1, room = 0 },
    { text = "Why?", points = 3, lines = 20 },
]
"""


class Script:
    """One printed copy, as pictures of its pages."""

    def __init__(self, pdf, first=0, count=None, exam="quiz"):
        document = pdfium.PdfDocument(pdf)
        self.pages = [render(document[first + n], ZOOM) for n in range(count or len(document))]
        (code,) = find_codes(self.pages[0])
        self.layout = read_layout(Path(exam), code.layout)

    def spots(self, box):
        return [spot for spot in self.layout.spots if spot.box == box]

    def pen(self, spot):
        pen = Pen(self.pages[spot.page - 1], np.random.default_rng(int(spot.x)))
        pen.grey, pen.width = 40, 3
        return pen

    def mark(self, box, *values, how="tick", place=0):
        for value in values:
            (spot,) = (s for s in self.spots(box) if (s.value, s.place) == (value, place))
            self.pen(spot).draw(spot, how)
        return self

    def sign(self, student):
        for place, digit in enumerate(student):
            self.mark("ID", digit, how="fill", place=place)
        return self

    def write(self, box, text):
        (spot,) = self.spots(box)
        self.pen(spot).write(spot, text)
        return self


def save(name, *pages):
    first, *rest = map(Image.fromarray, pages)
    first.save(name, **({"save_all": True, "append_images": rest} if rest else {}))
    return name


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8").splitlines()))


def grades():
    return {row["student"]: row["score"] or row["status"] for row in rows("quiz/marks/grades.csv")}


def problems():
    return [row["problem"] for row in rows("quiz/scans/to-check.csv")]


def result(student):
    return json.loads(Path(f"quiz/marks/students/{student}/result.json").read_text("utf-8"))
