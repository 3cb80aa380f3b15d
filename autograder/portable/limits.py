"""The limits on a student's code. The kit, the grader and the handout all take them from here.

Each limit is on one case, so code that keeps to them on the kit's few cases also keeps to them on
the many cases of grading. A question's `seconds` gives the processor time for one case.
"""

import sys

if sys.platform != "win32":
    from resource import RLIM_INFINITY, getpagesize, getrlimit, setrlimit

MEMORY_BYTES = 300 * 2**20  # on top of what a worker starts with
RECURSION_LIMIT = 5000
WAITING_SECONDS = 2.0
MAX_PRINTED = 2000  # characters that are kept
REPLY_BYTES = 16 * 2**20  # from one worker; printed text may take up half

PRINTING_LEEWAY = 5  # times a case's seconds, for code that prints a long trace
STUCK_LEEWAY = 3  # times a case's seconds, within one operation such as 10**10**10
COMPILE_SECONDS = 2.0  # for one file

# This bounds how long one submission can delay a class. It holds a mark, and never lowers one.
SUBMISSION_SECONDS = 240

# The parts of the standard library that are written in C and can be imported.
COMPILED_MODULES = """
    _bisect _blake2 _contextvars _csv _ctypes _datetime _decimal _heapq _json _lsprof _md5 _opcode
    _pickle _posixsubprocess _queue _random _sha1 _sha2 _sha256 _sha3 _sha512 _socket _statistics
    _struct _typing array binascii cmath fcntl math resource select termios unicodedata zlib
""".split()  # noqa: SIM905


def memory_ceiling() -> int:
    """The address space that this process has now, plus `MEMORY_BYTES`. This needs Linux."""
    with open("/proc/self/statm") as statm:  # noqa: PTH123
        return int(statm.read().split()[0]) * getpagesize() + MEMORY_BYTES


def set_limit(kind: int, value: int) -> None:
    _, ceiling = getrlimit(kind)
    value = value if ceiling == RLIM_INFINITY else min(value, ceiling)
    setrlimit(kind, (value, value))
