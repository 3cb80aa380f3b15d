import os
import subprocess
import sys

from autograder.grading.digests import _ARAD, _ENGINE, _spelt_out
from autograder.portable.plain import Opaque


def test_cases_with_sets_are_spelt_alike_whatever_the_hash_seed():
    code = (
        "from autograder.grading.digests import _spelt_out;"
        "print(_spelt_out([set('abcdefgh'), {frozenset('stuvwxyz'): 1}]))"
    )
    spellings = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(spellings) == 1


def test_different_keys_are_spelt_differently():
    keys = [1, 1.0, True, "1", [1], (1,), {1}, frozenset({1}), Opaque("1"), Opaque("2")]
    assert len({_spelt_out([key]) for key in keys}) == len(keys)


def test_every_part_of_the_engine_is_where_its_digest_looks():
    assert [part for part in _ENGINE if not (_ARAD / part).exists()] == []
