import os
import subprocess
import sys
from pathlib import Path

from autograder.course.lookup import find_assignment
from autograder.grading.digests import _spelt_out, shared_files
from autograder.portable.plain import Opaque
from autograder.suite.imports import with_imports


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


def test_results_depend_on_all_that_a_grader_or_a_worker_loads():
    code = (
        "import sys, autograder.grading.grader, autograder.sandbox.zygote;"
        "import autograder.grading.written;"
        "ours = ('autograder', 'problem_bank', 'reference');"
        "[print(m.__file__) for name, m in sys.modules.items() if name.startswith(ours)]"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert set(loaded) - set(with_imports(shared_files(find_assignment("mdp"), []))) == set()


def test_imports_are_followed_in_any_form(tmp_path):
    files = {
        "top/start.py": "from . import (\n  a,\n  b as c)\ndef f():\n  from ..far.d import *",
        "top/a.py": "from .start import f",
        "top/b.py": "import os, autograder.common.errors as e",
        "top/unused.py": "",
        "far/d.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    reached = {Path(file).stem for file in with_imports([tmp_path / "top/start.py"])}
    assert reached == {"start", "a", "b", "d", "errors", "__init__"}
