"""Puts the walls up. This runs in the zygote and its workers."""

import contextlib
import ctypes
import os
import struct
import sys
from resource import RLIMIT_AS

from autograder.portable.limits import memory_ceiling, set_limit

_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_BPF_INSTRUCTION_BYTES = 8


class Confinement:
    """Made once in the zygote, so that each worker has only to raise them."""

    def __init__(self, seccomp_program: bytes) -> None:
        self.filter = ctypes.create_string_buffer(seccomp_program)
        length = len(seccomp_program) // _BPF_INSTRUCTION_BYTES
        self.header = ctypes.create_string_buffer(
            struct.pack("HP", length, ctypes.addressof(self.filter))  # struct sock_fprog
        )
        self.prctl = ctypes.CDLL(None, use_errno=True).prctl
        self.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
        self.memory = memory_ceiling()
        _hide_every_file()

    def apply(self) -> None:
        set_limit(RLIMIT_AS, self.memory)
        header = ctypes.addressof(self.header)
        if self.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or self.prctl(
            _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0
        ):
            raise OSError(f"seccomp: {os.strerror(ctypes.get_errno())}")


def _hide_every_file() -> None:
    """A second wall, where the kernel has Landlock. The seccomp filter suffices without it."""
    import landlock

    # It raises ValueError for a kernel version such as "6.6.105+", where it has no Landlock.
    with contextlib.suppress(landlock.LandlockError, ValueError):
        landlock.Ruleset().apply()
    for name in [name for name in sys.modules if name.partition(".")[0] == "landlock"]:
        del sys.modules[name]
