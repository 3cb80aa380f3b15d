"""The kit's worker and each sandbox's do the same with the same code."""

import pytest

from autograder.release.kit.launcher import Launcher
from autograder.sandbox.launcher import Sandbox
from autograder.sandbox.wasm.launcher import WasmSandbox
from tests.autograder.sandbox.probing import probe_each

pytestmark = pytest.mark.xdist_group("sandbox")

HARMLESS = [
    "import time; time.sleep(0.5)",
    "import time; t = time.monotonic(); time.sleep(60); assert time.monotonic() - t >= 60",
    "import threading; t = threading.Thread(target=int); t.start(); t.join(); t.is_alive()",
    "import threading; threading.stack_size(2**26); threading.Thread(target=int).start()",
    "import threading; t = threading.Timer(30, os._exit, [1]); t.start(); t.cancel()",
    "import threading; threading.Event().wait(0.01)",
    "from concurrent.futures import ThreadPoolExecutor as P\n"
    "with P(4) as pool: assert list(pool.map(abs, [-1, -2])) == [1, 2]",
    "import inspect; inspect.stack()",
    "import traceback; traceback.print_stack()",
    "import warnings; warnings.warn('slow')",
    "import logging; logging.basicConfig(level=0); logging.debug('look')",
    "import signal; signal.signal(signal.SIGALRM, lambda *_: 1 / 0); signal.alarm(1)\n"
    "sum(number for number in range(2 * 10**6))",
    "import resource; resource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))",
    "import pathlib; assert not pathlib.Path('pyproject.toml').resolve().exists()",
    "import datetime, uuid, hashlib; datetime.datetime.now(); uuid.uuid4(); hashlib.md5(b'')",
    "import cProfile, timeit, tracemalloc; timeit.timeit(int, number=1); tracemalloc.start()",
    "import shutil; shutil.get_terminal_size(); os.cpu_count(); os.system('')",
    "assert 'PATH' not in os.environ",
    "import asyncio, email.parser, graphlib, json, secrets, subprocess, tempfile, tomllib",
    "assert min(sys.maxsize, 10**15) == 10**15",
    "os.write(1, b'raw'); sys.__stdout__.write('raw'); sys.__stderr__.write('raw\\n')",
    "import functools\n@functools.cache\ndef down(n): return n and down(n - 1)\ndown(400)",
]
REFUSED = [
    "open(os.devnull)",
    "open(os.devnull, 'w')",
    "os.listdir('.')",
    "socket.socket()",
    "import subprocess; subprocess.run([sys.executable, '-c', ''])",
    "import multiprocessing; multiprocessing.Pool(1)",
    "import _thread; _thread.start_new_thread(int, ())",
    "import asyncio; asyncio.run(asyncio.sleep(0))",
    "import sqlite3",
    "import pytest",
    "bytearray(400 * 2**20)",
]


@pytest.fixture(scope="module", params=[Launcher, Sandbox, WasmSandbox])
def runner(request):
    return request.param()


@pytest.mark.parametrize("body", HARMLESS)
def test_a_harmless_call_costs_nothing(runner, body):
    runs = probe_each(runner, f"{body}\nreturn 1", [()] * 2)
    assert [(run.ending, run.error_message) for run in runs] == [("returned", "")] * 2


@pytest.mark.parametrize("body", REFUSED)
def test_what_grading_refuses_is_refused_in_the_kit_too(runner, body):
    assert probe_each(runner, body, [()])[0].ending in ("raised", "memory")
