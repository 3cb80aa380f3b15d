"""However odd a student's code is, the checks reach a verdict and can draw it.

A check that crashed would fail its line with no good reason. Set ARAD_FUZZ_ROUNDS for a longer run.
"""

import contextlib
import inspect
import math
import os
import random
from fractions import Fraction

import pytest

from autograder.course.lookup import bundled_names
from autograder.portable.judge import judge

ROUNDS = int(os.environ.get("ARAD_FUZZ_ROUNDS", "60"))
ODD = [
    *(None, True, False, 0, -1, 7, 10**300, 0.5, math.nan, math.inf, -math.inf, Fraction(1, 3), 1j),
    *("", "cutoff", "MAX", "\x1b<b>\ud800", b"x", object(), range(3), len),
    *([], (), {}, set(), [None], [[]], [{}], ([], []), (0, 0, 0), {0: []}, {(): None}, {1, "a"}),
]


def distorted(value, rng):
    """`value`, with one part replaced, dropped, repeated or put in another container."""
    if rng.random() < 0.25 or not isinstance(value, list | tuple | set | dict) or not value:
        return rng.choice([*ODD, [value], (value, value), str(value), iter([value])])
    is_dict = isinstance(value, dict)
    items = list(value.items() if is_dict else value)
    at = rng.randrange(len(items))
    if is_dict:
        key, item = items[at]
        changes = [[], [(rng.choice(ODD[:20]), item)], *[[(key, distorted(item, rng))]] * 3]
    else:
        changes = [[], [items[at]] * 2, *[[distorted(items[at], rng)]] * 3]
    items[at : at + 1] = rng.choice(changes)
    return dict(items) if is_dict else rng.choice([list, tuple])(items)


def meddle(thing, rng, likely):
    """Call one of its methods with odd arguments, or distort an attribute or a method's results."""
    if isinstance(thing, random.Random):  # some of its methods never return from a NaN
        return
    name = rng.choice([name for name in dir(thing) if not name.startswith("_")] or ["absent"])
    with contextlib.suppress(Exception):
        member = getattr(thing, name)
        if not callable(member):
            setattr(thing, name, distorted(member, rng))
        elif likely:
            member(*(rng.choice(ODD + likely) for _ in inspect.signature(member).parameters))
        else:
            share = rng.choice([0.1, 1])

            def odd_method(*arguments):
                result = member(*arguments)
                return distorted(result, rng) if rng.random() < share else result

            setattr(thing, name, odd_method)


def odd_version(solution, rng):
    def odd(*arguments):
        likely = [*arguments, *(getattr(each, "initial", None) for each in arguments)]
        answer = solution(*arguments)
        if hasattr(answer, "__dict__") and rng.random() < 0.9:
            meddle(answer, rng, [])
        elif arguments and rng.random() < 0.4:
            meddle(rng.choice(arguments), rng, likely)
        else:
            answer = distorted(answer, rng)
        return answer

    return odd


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in bundled_names()]
)
def test_no_odd_answer_crashes_a_check_or_a_drawing(grader, name):
    suite, crashes = grader(name).suite, {}
    for question in suite.questions:
        small = {}
        for case in question.cases:
            small.setdefault(case.group, []).append(case)
        for number in range(ROUNDS):
            rng = random.Random(number)
            case = rng.choice(rng.choice(list(small.values()))[:10])
            (reply,) = question.run_trusted(odd_version(question.solution, rng), [case])
            verdicts = judge(question, case, reply)[0]
            crashes |= {v.crash[-300:]: (question.name, number) for v in verdicts if v.crash}
            if verdicts:
                try:
                    question.draw(
                        question.run(case, reply), question.run(case, question.right_reply(case))
                    )
                except Exception as error:
                    crashes[f"Drawing: {error!r}"] = question.name, number
    assert not crashes, "\n\n".join(f"{where}\n{crash}" for crash, where in crashes.items())
