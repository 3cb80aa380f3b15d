"""The system calls that a worker may make."""

import errno
import sys
import tempfile

from autograder.common.errors import UsageError

# None of these names a file, a socket or another process. The only descriptors that a worker
# holds are its own reply file, its import channel and the null device.
ALLOWED = """
    read write
    brk mmap mremap munmap mprotect madvise
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage setitimer
    nanosleep clock_nanosleep futex sched_yield
    getpid gettid uname getrandom exit exit_group
""".split()  # noqa: SIM905


class NoConfinement(UsageError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"The Linux sandbox cannot be used on this machine ({cause}). Pass --sandbox wasm."
        )


def seccomp_program() -> bytes:
    """The filter, as BPF. Every other call fails with "Operation not permitted"."""
    if sys.platform != "linux":
        raise NoConfinement("it needs Linux")
    try:
        import pyseccomp

        rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
        for name in ALLOWED:
            rules.add_rule(pyseccomp.ALLOW, name)
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            return file.read()
    except (ImportError, RuntimeError, OSError) as error:
        raise NoConfinement(error) from error
