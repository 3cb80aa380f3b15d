"""How often the faulty line is found, and what a slip is charged.

The slips were written from the kits alone. Each is graded by itself, so only the reference can be
borrowed from. The search was tuned on the fitted ones, and never on those that are held out.
"""

import argparse
import time
import tomllib
from collections import Counter
from pathlib import Path, PurePosixPath

from autograder.course.lookup import find_assignment
from autograder.grading.grader import load_grader
from autograder.portable.results import QuestionResult
from autograder.suite.load import untracked

SOLUTIONS = Path(__file__).parents[1] / "tests/assignments/solutions"


def slips_in(folder: Path) -> list[dict]:
    return tomllib.loads((folder / "slips.toml").read_text("utf-8"))["slip"]


def submission(folder: Path, slip: dict) -> dict[PurePosixPath, str]:
    files = {path.name: path.read_text("utf-8") for path in (folder / slip["style"]).glob("*.py")}
    lines = files[slip["file"]].split("\n")
    lines[slip["line"] - 1 : slip["line"]] = slip["new"].split("\n") if slip["new"] else []
    files[slip["file"]] = "\n".join(lines)
    return {PurePosixPath(name): text for name, text in files.items()}


def faulty_lines(slip: dict) -> set[int]:
    """The lines that differ. For a missing line, those on either side of the gap."""
    if not slip["new"]:
        return {slip["line"] - 1, slip["line"]}
    new = enumerate(slip["new"].split("\n"), slip["line"])
    return {number for number, line in new if line != slip["old"]}


def outcomes(slip: dict, questions: list[QuestionResult]) -> list[str]:
    own = next(question for question in questions if question.name == slip["question"])
    places = own.fault.places if own.fault else []
    lines = {place.line for place in places if place.file.endswith(slip["file"])}
    found = "faulty line found" if lines & faulty_lines(slip) else "only wrong places"
    others = [q for q in questions if q is not own and q.may_have_fault]
    return [
        found if places else "no place",
        *["named"] * any(line.mistake for line in own.lines),
        *["scored 0"] * (own.score == 0),
        *["at least 60%"] * (own.score >= 0.6 * own.max_score - 1e-6),
        *["cost another question"] * any(q.score < q.max_score for q in others),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", default=["search", "games", "mdp", "csp"])
    parser.add_argument("--fitted", action="store_true", help="use the slips that it was tuned on")
    parser.add_argument("-v", action="store_true", help="list the slips that fare badly")
    options, total = parser.parse_args(), Counter[str]()
    for name in options.assignments:
        grader, counts = load_grader(find_assignment(name), untracked), Counter[str]()
        folder = SOLUTIONS / ("fitted_slips" if options.fitted else "held_out_slips") / name
        for slip in slips_in(folder):
            files = submission(folder, slip)
            marked, began = grader.attempt(files), time.monotonic()
            questions = grader.locate(files, marked, {}).questions
            counts["seconds locating"] += time.monotonic() - began
            counts["failing questions"] += sum(question.may_have_fault for question in questions)
            counts.update(["slips", *(found := outcomes(slip, questions))])
            if options.v and {*found} - {"named"} != {"faulty line found", "at least 60%"}:
                edits = [q.fault.edit for q in questions if q.fault and q.fault.edit]
                print(*slip.values(), found, edits, sep=" | ")
        print(name, {what: round(count, 1) for what, count in counts.items()}, flush=True)
        total += counts
    seconds, failing = total.pop("seconds locating"), total.pop("failing questions")
    print({what: f"{count} ({count / total['slips']:.1%})" for what, count in total.items()})
    print(f"{seconds / failing:.2f} s for each of {failing} failing questions")


if __name__ == "__main__":
    main()
