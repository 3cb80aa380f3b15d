"""How often the faulty line is found, and what a slip is charged, through `arad grade`.

The slips were written from the kits alone. Arguments: [--every N] [-v] [ASSIGNMENT...].
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

SLIPS = Path(__file__).parents[1] / "tests/assignments/solutions/blind_slips"


def write_class(name: str, every: int, folder: Path) -> dict[str, dict]:
    """One submission for each slip. The right files stay out, so that nothing is borrowed whole."""
    slips = tomllib.loads((SLIPS / name / "slips.toml").read_text("utf-8"))["slip"]
    chosen = {f"s{number}": slip for number, slip in enumerate(slips) if not number % every}
    for student, slip in chosen.items():
        path = shutil.copytree(SLIPS / name / slip["style"], folder / student) / slip["file"]
        lines = path.read_text("utf-8").split("\n")
        lines[slip["line"] - 1 : slip["line"]] = slip["new"].split("\n") if slip["new"] else []
        path.write_text("\n".join(lines), "utf-8")
    return chosen


def faulty_lines(slip: dict) -> set[int]:
    """The lines that differ. For a missing line, those on either side of the gap."""
    if not slip["new"]:
        return {slip["line"] - 1, slip["line"]}
    new = enumerate(slip["new"].split("\n"), slip["line"])
    return {number for number, line in new if line != slip["old"]}


def outcomes(slip: dict, questions: dict) -> list[str]:
    own = questions.pop(slip["question"])
    lines = {place["line"] for place in own["places"] if place["file"] == slip["file"]}
    found = "faulty line found" if lines & faulty_lines(slip) else "only wrong places"
    others = [q for q in questions.values() if q["mistake"] != "not-implemented"]
    return [
        "slips",
        found if own["places"] else "no place",
        *["scored 0"] * (own["score"] == 0),
        *["at least 60%"] * (0.6 * own["max_score"] - 1e-6 <= own["score"] < own["max_score"]),
        *["full marks"] * (own["score"] == own["max_score"]),
        *["cost another question"] * any(q["score"] < q["max_score"] for q in others),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", default=["search", "games", "mdp", "csp"])
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("-v", action="store_true", help="list the slips that fare badly")
    options, total = parser.parse_args(), Counter[str]()
    arad = Path(sys.executable).with_name("arad")
    for name in options.assignments:
        with tempfile.TemporaryDirectory() as scratch:
            folder, counts = Path(scratch), Counter[str]()
            slips = write_class(name, options.every, folder / "class")
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [arad, "grade", name, folder / "class", "--out", folder / "out"]
            subprocess.run(command, check=True, capture_output=True)
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            for student, slip in slips.items():
                result = json.loads(
                    (folder / "out/students" / student / "result.json").read_bytes()
                )
                counts.update(found := outcomes(slip, result["questions"]))
                if options.v and found[1:] != ["faulty line found", "at least 60%"]:
                    print(
                        student, slip["question"], found[1:], repr(slip["old"]), repr(slip["new"])
                    )
        print(name, dict(counts), f"{seconds:.0f} s of processor time in the judge", flush=True)
        total += counts
    print({what: f"{count} ({count / total['slips']:.0%})" for what, count in total.items()})


if __name__ == "__main__":
    main()
