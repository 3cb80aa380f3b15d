"""What the benchmark asks of a grader, and where the peers are installed."""

import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path

from .processes import Command

PEERS = [
    "check50==3.5.0",
    "gradescope-utils==0.5.0",
    "nbgrader==0.9.6",
    "otter-grader==7.0.0",
    "pytest==9.2.0",
]
VENV = Path(__file__).parents[2] / "build" / "peers"
BIN = VENV / "bin"
# For the peers that can limit one check's wall time. Arad keeps its default, a second of CPU.
CHECK_SECONDS = 2


def install_peers() -> None:
    """In an environment of their own, since their requirements are not Arad's."""
    stamp = VENV / "installed"
    if not stamp.exists() or stamp.read_text().split() != PEERS:
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        pip = [BIN / "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, *PEERS], check=True)
        stamp.write_text("\n".join(PEERS))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class Grader(ABC):
    name: str
    class_size: int  # the slow ones get only the first of the class

    def __init__(self, home: Path) -> None:
        self.home = home
        home.mkdir()
        self.set_up()

    @abstractmethod
    def set_up(self) -> None:
        """Write the ten checks in `home`, as an instructor does once. This is not timed."""

    @abstractmethod
    def commands(self, sources: dict[str, str], folder: Path) -> list[Command]:
        """Lay out a class in a new folder, and return what grades it."""

    @abstractmethod
    def score(self, student: str, folder: Path) -> float | None:
        """The student's marks, if the grader gave any result."""
