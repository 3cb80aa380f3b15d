"""Plants disguised copies among independent work, and counts those that each tool finds.

DATA is `data.zip` from github.com/githubhuyang/refactory (Hu and others, ASE 2019): first-year
students' answers to five questions. It does not say who wrote what, so a student here is one right
answer to each question, and no answer is used twice. `--peers` names the `bin` folder of an
environment that has compare50 and copydetect.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

from autograder.similarity.scores import LEAD
from benchmarks.disguises import PLAIN, REWRITTEN, disguised

QUESTIONS = {
    "search",
    "unique_day",
    "unique_month",
    "contains_unique_day",
    "remove_extras",
    "sort_age",
    "top_k",
}
STYLES = Path(__file__).parents[1] / "tests/assignments/solutions"

# Each program takes a class's folder, and prints its pairs with their scores.
ARAD = """
from autograder.similarity.features import Profiler
from autograder.similarity.leads import read_code
from autograder.similarity.scores import rank_pairs
profiler = Profiler([])
pairs = rank_pairs({place.name: profiler.profile(read_code(place)) for place in places})
"""
COMPARE50 = """
import compare50, compare50._api as api, compare50.passes as passes
from compare50._data import Preprocessor, Submission
api.Executor = api.FauxExecutor
prepare = Preprocessor(passes.structure.preprocessors)
works = [Submission(place, ["work.py"], preprocessor=prepare) for place in places]
with api.progress_bar("", disable=True):
    scores = compare50.rank(works, [], set(), passes.structure, n=2000)
pairs = [(s.sub_a.path.name, s.sub_b.path.name, float(s.score)) for s in scores]
"""
COPYDETECT = """
from copydetect import CopyDetector
found = CopyDetector(test_dirs=[sys.argv[1]], extensions=["py"], silent=True, autoopen=False)
found.run()
names = [Path(file).parent.name for file in found.test_files]
scores = found.similarity_matrix.max(axis=2)
pairs = [(one, names[j], float(scores[i, j])) for i, one in enumerate(names) for j in range(i)]
"""
_FRAME = """
import json, sys
from pathlib import Path
places = sorted(Path(sys.argv[1]).iterdir())
{}
print(json.dumps(sorted(pairs, key=lambda pair: -pair[2])[:2000]))
"""


def real_answers(data: Path, half: int) -> list[list[str]]:
    """One half of each question's right answers. A student's attempts lie next to each other."""
    answers = defaultdict(dict)
    with zipfile.ZipFile(data) as archive:
        for name in sorted(archive.namelist()):
            if "/correct/correct_" in name:
                text = archive.read(name).decode().replace("\r\n", "\n")
                answers[name.split("/")[1]].setdefault("".join(text.split()), text)
    lists = [list(texts.values()) for texts in answers.values()]
    return [texts[half * len(texts) // 2 : (half + 1) * len(texts) // 2] for texts in lists]


def styles(assignment: str) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in sorted(STYLES.glob(f"*/{assignment}/*.toml")):
        for style in tomllib.loads(path.read_text("utf-8")).get("styles", {}).values():
            found[style["question"]].append(style["source"])
    return found


def students(answers: list[list[str]], rng: random.Random) -> list[str]:
    shuffled = [rng.sample(texts, len(texts)) for texts in answers]
    return ["\n\n".join(texts) for texts in zip(*shuffled, strict=False)]


def planted(works, disguises, copies, rng, questions):
    """Return the class by name, and the disguise of each planted pair."""
    named = {f"s{number:04}": text for number, text in enumerate(works)}
    truth = {}
    for number, source in enumerate(rng.sample(sorted(named), copies)):
        disguise = disguises[number % len(disguises)]
        named[f"t{number:04}"] = disguised(named[source], disguise, rng, questions)
        truth[source, f"t{number:04}"] = disguise
    return named, truth


def run(python: Path, program: str, works: dict[str, str]) -> tuple[list, float]:
    """Return a tool's pairs, and its processor time from start to end."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in works.items():
            Path(folder, name).mkdir()
            Path(folder, name, "work.py").write_text(text, "utf-8")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        printed = subprocess.check_output([python, "-c", _FRAME.format(program), folder])
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return [(tuple(sorted(pair[:2])), pair[2]) for pair in json.loads(printed)], seconds


def report(title: str, classes: list, tools: dict) -> None:
    print(f"{title}: {' and '.join(str(len(works)) for works, _ in classes)} students")
    for tool, (python, program) in tools.items():
        counts, missed = Counter(), Counter()
        for works, truth in classes:
            pairs, seconds = run(python, program, works)
            top = {pair for pair, _ in pairs[: len(truth)]}
            first_false = next((score for pair, score in pairs if pair not in truth), 0)
            counts.update({"planted": len(truth), "in the top places": len(top & truth.keys())})
            counts["before any false alarm"] += sum(score > first_false for _, score in pairs)
            if tool == "arad":
                leads = {pair for pair, score in pairs if score >= LEAD}
                counts.update({"leads": len(leads), "false leads": len(leads - truth.keys())})
            counts["seconds"] += seconds
            missed.update(truth[pair] for pair in truth.keys() - top)
        figures = ", ".join(f"{name} {round(count, 1)}" for name, count in counts.items())
        print(f"  {tool:<11}{figures}; missed {dict(missed)}", flush=True)


def report_styles(tools: dict, rng: random.Random) -> None:
    classes = []
    for found in map(styles, ("search", "games")):
        works = students([texts for texts in found.values() if len(texts) >= 7], rng)
        disguises = rng.sample([*PLAIN, *REWRITTEN], 7)
        classes.append(planted(works, disguises, min(7, len(works)), rng, set(found)))
    report("This project's styles; every disguise", classes, tools)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="without it, only our styles are used")
    parser.add_argument("part", choices=["tuning", "held-out", "speed"], nargs="?")
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--students", type=int, default=1000, help="for the part `speed`")
    arguments, rng = parser.parse_args(), random.Random(0)
    tools = {"arad": (Path(sys.executable), ARAD)}
    if arguments.peers:
        python = arguments.peers / "python"
        tools |= {"compare50": (python, COMPARE50), "copydetect": (python, COPYDETECT)}
    if not arguments.data:
        report_styles(tools, rng)
        return
    answers = real_answers(arguments.data, half=int(arguments.part != "tuning"))
    if arguments.part == "speed":  # answers repeat here, so only the time means anything
        works = ["\n\n".join(map(rng.choice, answers * 3)) for _ in range(arguments.students - 20)]
        report("Fifteen answers each", [planted(works, list(PLAIN), 20, rng, QUESTIONS)], tools)
        return
    for group in [PLAIN] if arguments.part == "tuning" else [PLAIN, REWRITTEN]:
        real = planted(students(answers, rng), list(group), 48, rng, QUESTIONS)
        report(f"Real students; {', '.join(group)}", [real], tools)
    if arguments.part != "tuning":
        report_styles(tools, rng)


if __name__ == "__main__":
    main()
