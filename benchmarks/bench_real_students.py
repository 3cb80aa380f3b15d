"""How many real students' faulty programs get a located repair, through `arad grade`.

The data is `data.zip` from github.com/githubhuyang/refactory (Hu, Ahmed, Mechtaev, Leong and
Roychoudhury, ASE 2019), which is not in this project. Its five exercises are set as ordinary
assignments, with their course's tests. The search was tuned on the even-numbered files, so the
class is the odd-numbered faulty programs and the even-numbered right ones.
"""

import argparse
import ast
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import Path

FORBIDDEN = {4: ["sort", "sorted"], 5: ["sort", "sorted"]}
TEST = """
from autograder.portable.checks import check

@check("right")
def test_is_right(run):
    assert run.answer == run.key
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_assignment(data: Path, prelude: str, forbidden: list[str], folder: Path) -> None:
    calls, names = defaultdict(list), {}
    exec(prelude, names)
    for path in sorted(data.glob("ans/input*")):
        call = ast.parse(path.read_text("utf-8").strip(), mode="eval").body
        calls[call.func.id].append(tuple(eval(ast.unparse(each), names) for each in call.args))
    settings = f"forbid = {json.dumps(forbidden)}\n[lines]\nright = {{ basic = true }}\n"
    settings += "".join(f"[questions.{name}]\npoints = {{ right = 10 }}\n" for name in calls)
    questions = (f"Question({n!r}, [Cases('all', hidden_examples={calls[n]!r})])" for n in calls)
    write(folder / "assignment.toml", settings)
    write(
        folder / "solution/answer.py", prelude + (data / "code/reference/reference.py").read_text()
    )
    write(folder / "hidden/test_answers.py", TEST)
    write(
        folder / "hidden/questions.py",
        f"from autograder.authoring import Cases, Question\nQUESTIONS = [{', '.join(questions)}]\n",
    )


def is_attempt(source: str, questions: Collection[str], forbidden: Collection[str]) -> bool:
    """Whether these functions are all written, and no forbidden name is used."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return True
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    written = {f.name for f in functions if any(isinstance(n, ast.Name) for n in ast.walk(f))}
    calls = (node.func for node in nodes if isinstance(node, ast.Call))
    called = {getattr(each, "attr", None) or getattr(each, "id", None) for each in calls}
    return written.issuperset(questions) and called.isdisjoint(forbidden)


def grade_exercise(data: Path, number: int, every: int, folder: Path) -> Counter[str]:
    shared = data / "code/global.py"
    prelude = shared.read_text("utf-8") + "\n" if shared.exists() else ""
    forbidden = FORBIDDEN.get(number, [])
    write_assignment(data, prelude, forbidden, folder / "exercise")
    for sort, parity in [("wrong", 1), ("correct", 0)]:
        paths = [p for p in sorted(data.glob(f"code/{sort}/*.py")) if int(p.stem[-1]) % 2 == parity]
        for path in paths[:: every if sort == "wrong" else 1]:
            write(folder / "class" / path.stem / "answer.py", prelude + path.read_text("utf-8"))
    arad = Path(sys.executable).with_name("arad")
    command = [arad, "grade", folder / "exercise", folder / "class", "--out", folder / "out"]
    subprocess.run(command, check=True, capture_output=True)
    counts = Counter[str]()
    for path in (folder / "out/students").glob("*/result.json"):
        questions = json.loads(path.read_bytes())["questions"]
        failed = [q for q in questions.values() if q["lines"]["right"]["status"] != "passed"]
        if path.parent.name.startswith("correct"):
            counts.update(["right by their course", *["of those, marked down"] * bool(failed)])
        elif failed:
            located = all(q["places"] for q in failed)
            source = (folder / "class" / path.parent.name / "answer.py").read_text("utf-8")
            attempted = located or is_attempt(source, questions, forbidden)
            counts.update(["faulty", *["located"] * located])
            counts.update(["unwritten or forbidden"] * (not attempted))
            counts.update(["by one small edit"] * all(q["score"] > 0 for q in failed))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="the path of data.zip")
    parser.add_argument("--every", type=int, default=1, help="take every Nth faulty program")
    options, total = parser.parse_args(), Counter[str]()
    if not options.data:
        return print("Skipped: give the path of Refactory's data.zip.")
    with tempfile.TemporaryDirectory() as scratch:
        zipfile.ZipFile(options.data).extractall(scratch)
        for number in range(1, 6):
            began, data = time.monotonic(), Path(scratch, f"data/question_{number}")
            counts = grade_exercise(data, number, options.every, Path(scratch, str(number)))
            print(number, dict(counts), f"{time.monotonic() - began:.0f} s", flush=True)
            total += counts
    return print(dict(total), f"{total['located'] / total['faulty']:.1%} located")


if __name__ == "__main__":
    main()
