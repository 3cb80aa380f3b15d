"""Each command that has no benchmark of its own, on a small input and on a large one.

Usage: python -m benchmarks.bench_commands [TEXT]    runs only the rows that hold TEXT
"""

import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .bench_scale import make_class
from .usage import arad

# In order, since a row may use what an earlier one wrote. Each is run in the course's folder.
COMMANDS = """
--help
course
course games
new week
verify week
new tree-size --kind
verify --kind tree-size
check week assignments/week/solution
check search long
test search -k misplaced
test search
grade search one --out marks
replay marks ann
quiz marks --out quiz-1
grade search class --out class-marks
quiz class-marks --out quiz-300
fetch 2.csv --out fetched-2
fetch 200.csv --out fetched-200
release search --notebook --out notebook
ci workflow
ci gradescope search --out search.zip
nbgrader add mdp
bank list
bank generate astar-trace
bank solve game-tree tree-8.txt
bank solve game-tree tree-32.txt
bank solve ucs-trace graph-5.txt
bank solve ucs-trace graph-21.txt
bank show game-tree --out tree.html
bank mark astar-trace romania -a cost=418
bank experiment --depth 8
bank experiment
bank export alpha-beta --format pdf --seed 0 --count 1 --out small.pdf
bank export alpha-beta --format pdf --seed 0 --count 200 --out large.pdf
bank export alpha-beta --format qti --count 1 --out small.zip
bank export alpha-beta --format qti --count 200 --out large.zip
bank export alpha-beta --format moodle --count 200 --out large.xml
bank export alpha-beta --format prairielearn --count 200 --out large
exam final --versions 1
site astar-trace --count 1 --out small-site
site --out site
"""


def tree(leaves: range, rng: random.Random) -> str:
    if len(leaves) == 1:
        return str(rng.randrange(100))
    half = len(leaves) // 2
    return f"[{tree(leaves[:half], rng)},{tree(leaves[half:], rng)}]"


def graph(size: int, rng: random.Random) -> str:
    names = ["S", *(f"N{number}" for number in range(size - 2)), "G"]
    edges = [(a, b) for at, a in enumerate(names) for b in names[at + 1 : at + 4]]
    return "\n".join(f"{a} -> {b} {rng.randint(1, 20)}" for a, b in edges)


def make_inputs(course: Path) -> None:
    rng = random.Random(0)
    for leaves in (8, 32):
        (course / f"tree-{leaves}.txt").write_text(tree(range(leaves), rng))
    for nodes in (5, 21):
        (course / f"graph-{nodes}.txt").write_text(graph(nodes, rng))

    work = course / "one" / "ann"
    arad("release", "search", "--solution", "--out", work, cwd=course)
    arad("check", "search", work, cwd=course)  # draws the cases
    make_class(course / "class", 300, repeated=True)
    shutil.copytree(work, course / "long")
    with (course / "long" / "search" / "algorithms.py").open("a") as file:
        file.writelines(f"\ndef helper_{n}(x):\n    return x + {n}\n" for n in range(1500))

    repository = shutil.copytree(work, course.parent / "repository")
    git = ["git", "-C", repository, "-c", "user.name=Bench", "-c", "user.email=bench@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Answers"]):
        subprocess.run([*git, *step], check=True)
    for size in (2, 200):
        rows = "".join(f"s{number},{repository}\n" for number in range(size))
        (course / f"{size}.csv").write_text(f"student,repository\n{rows}")


def main() -> None:
    os.environ.pop("ARAD_COURSE", None)
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        print(f"{arad('init', course)}  init")
        make_inputs(course)
        for command in COMMANDS.strip().splitlines():
            if "".join(sys.argv[1:]) in command:
                print(f"{arad(*shlex.split(command), cwd=course)}  {command}", flush=True)


if __name__ == "__main__":
    main()
