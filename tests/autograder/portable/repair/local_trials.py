"""Trials of the tests' own programs, run in this process."""

import contextlib
import copy
from textwrap import dedent
from traceback import walk_tb

from autograder.portable.repair.edits import Place
from autograder.portable.repair.meter import LOADING_STEPS, Meter, compile_metered
from autograder.portable.repair.schema import variant_programs
from autograder.portable.repair.search import find_repair
from autograder.portable.repair.syntax import without_broken_blocks
from autograder.portable.repair.trials import Outcome

FILE = "answer.py"


def program(text):
    return {FILE: dedent(text).lstrip("\n")}


class LocalTrials:
    """Each case is a tuple of arguments for `f`, and the `right` program gives the keys."""

    def __init__(self, right, cases):
        self.cases, self.variants = cases, []
        function = self._load(self._compile(program(right)))
        self.keys, self.right_steps = [], []
        for case in cases:
            self.meter.start(10**6)
            self.keys.append(function(*copy.deepcopy(case)))
            self.right_steps.append(self.meter.steps)

    def repair(self, text, **options):
        sources = program(text)
        readable = {FILE: without_broken_blocks(sources[FILE])}
        failing = self.failures(readable, dict.fromkeys(range(len(self.cases)), 2000))
        return find_repair(sources, failing, self, **options)

    def observe(self, sources, limits):
        function = self._load(self._compile(sources, observed=True))
        return [(self._call(function, *each), self.meter.observation()) for each in limits.items()]

    def run(self, sources, variants, limits):
        self.variants += variants
        results = []
        for statements in variant_programs(sources, variants):
            function = statements and self._load(statements)
            results.append([self._call(function, *each) for each in limits.items() if statements])
        return results

    def failures(self, sources, limits):
        function = self._load(self._compile(sources))
        return [c for c in limits if self._call(function, c, limits[c]).verdict != "passed"]

    def _compile(self, sources, observed=False):
        return {f: compile_metered(text, f, observed=observed) for f, text in sources.items()}

    def _load(self, statements):
        namespace, self.meter = {"__name__": "answer"}, Meter()
        self.meter.start(LOADING_STEPS)
        for each in statements.values():
            for _, code in each:
                with contextlib.suppress(BaseException):
                    exec(code, namespace)
        return namespace.get("f")

    def _call(self, function, case, limit):
        self.meter.start(limit)
        try:
            is_right = function(*copy.deepcopy(self.cases[case])) == self.keys[case]
            outcome = Outcome("passed" if is_right else "wrong", self.meter.steps)
        except BaseException as error:
            stack = [Place(f.f_code.co_filename, n) for f, n in walk_tb(error.__traceback__)]
            place = next((each for each in stack[::-1] if each.file == FILE), None)
            outcome = Outcome("raised", self.meter.steps, repr(error), place)
        return Outcome("cut", limit) if self.meter.exhausted else outcome
