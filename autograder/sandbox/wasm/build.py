"""Builds the image that WebAssembly workers start from, once, and keeps it in the user's cache."""

import contextlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from autograder import portable
from autograder.common.disk import digest, files_digest, files_in
from autograder.common.errors import UsageError
from autograder.portable.question import GraderError

from . import guest

Track = Callable[[Sequence[Any], str], Iterable[Any]]

TOOLS = "componentize-py", "wasmtime"
KEPT_IMAGES = 8  # of about 45 MB each

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[2]
_APP = """
import sys
sys.dont_write_bytecode = True
from autograder.sandbox.wasm.guest.worker import prepare
WitWorld = prepare({!r})
"""
_COMPILE = "from autograder.sandbox.wasm.engine import main; main()"
_COMPONENTIZE = "import componentize_py; componentize_py.script()"


def is_installed() -> bool:
    return all(find_spec(tool.replace("-", "_")) for tool in TOOLS)


def python_command(code: str, *arguments: Path) -> list[str]:
    """The command line that runs `code` with this copy of Arad."""
    start = f"import sys; sys.path.insert(0, {str(_ROOT)!r}); "
    return [sys.executable, "-P", "-c", start + code, *map(str, arguments)]


def worker_image(allowed_imports: Sequence[str], track: Track) -> Path:
    """The image for today's code and these packages. A damaged one is built again."""
    if not is_installed():
        raise UsageError(
            f"The WebAssembly sandbox is not installed. Run: pip install {' '.join(TOOLS)}"
        )
    packages = [_find(name) for name in allowed_imports if not _is_standard(name)]
    cache, key = user_cache_path("arad", appauthor=False) / "wasm", _key(allowed_imports, packages)
    if image := _intact(cache, key):
        return image
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(cache / f"{key}.lock"):
        componentize = partial(_componentize, allowed_imports, packages)
        return _intact(cache, key) or _build(cache, key, componentize, track)


def _is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names


def _find(name: str) -> Path:
    """The folder or the one file of an allowed package, which must be pure Python."""
    spec = find_spec(name.partition(".")[0])
    if not spec:
        raise UsageError(f"The assignment allows `{name}`, which is not installed. Install it.")
    place = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
    if any(file.suffix in (".so", ".pyd") for file in files_in([place])):
        raise _cannot_run(f"`{name}` has parts that are compiled for this machine")
    return place


def _cannot_run(why: str) -> UsageError:
    return UsageError(
        f"The assignment allows a package that cannot run in the WebAssembly sandbox: {why}. "
        "Remove it from `imports`, or grade on Linux with --sandbox linux."
    )


def _guest_files() -> list[Path]:
    return list(files_in([Path(portable.__path__[0]), Path(guest.__path__[0])]))


def _key(allowed_imports: Sequence[str], packages: list[Path]) -> str:
    code = [*_guest_files(), Path(__file__), _HERE / "engine.py", *files_in(packages)]
    machine = sys.platform, platform.machine(), *map(metadata.version, TOOLS)
    return digest([files_digest(code), *machine, *allowed_imports])


def _name(key: str, image: Path) -> str:
    return f"{key}-{zlib.crc32(image.read_bytes()):08x}.image"


def _intact(cache: Path, key: str) -> Path | None:
    return next(
        (file for file in cache.glob(f"{key}-*.image") if file.name == _name(key, file)), None
    )


def _build(cache: Path, key: str, componentize: Callable[[Path], None], track: Track) -> Path:
    with tempfile.TemporaryDirectory(prefix=".build-", dir=cache) as scratch:
        component, image = Path(scratch, "component.wasm"), Path(scratch, "image")
        steps = [
            partial(componentize, component),
            partial(_run, python_command(_COMPILE, component, image)),
        ]
        for step in track(steps, "Building the WebAssembly sandbox (once)"):
            step()
        by_age = sorted(cache.glob("*.image"), key=os.path.getmtime)
        for old in by_age[: 1 - KEPT_IMAGES]:
            with contextlib.suppress(OSError):  # Windows keeps a file that is in use
                old.unlink()
        return image.replace(cache / _name(key, image))


def _componentize(allowed_imports: Sequence[str], packages: list[Path], component: Path) -> None:
    """Start the guest on a copy of its code, and take a snapshot of it."""
    source = component.with_name("source")
    for file in _guest_files():
        copy = source / file.relative_to(_ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    (source / "start_worker.py").write_text(_APP.format(list(allowed_imports)), "utf-8")
    # The tool would otherwise put every installed package on the guest's path.
    empty = component.with_name("environment")
    (empty / "lib" / "site-packages").mkdir(parents=True)
    path = dict.fromkeys([source, *(place.parent for place in packages)])
    command = [sys.executable, "-P", "-c", _COMPONENTIZE]
    command += ["--wit-path", str(_HERE / "guest" / "worker.wit"), "--world", "worker"]
    command += ["componentize", "start_worker", "--output", str(component)]
    _run([*command, *(f"--python-path={folder}" for folder in path)], VIRTUAL_ENV=str(empty))


def _run(command: list[str], **variables: str) -> None:
    variables = os.environ | variables | {"RUST_BACKTRACE": "0"}
    done = subprocess.run(
        command, capture_output=True, env=variables, encoding="utf-8", errors="replace"
    )
    if refusal := re.search(f"{guest.CANNOT_IMPORT} (.*)", done.stdout + done.stderr):
        raise _cannot_run(refusal[1].rstrip("."))
    if done.returncode:
        raise GraderError(f"The WebAssembly sandbox could not be built.\n{done.stderr[-3000:]}")
