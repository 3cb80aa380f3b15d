"""Build the default practice site, and report its time and size."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def main() -> None:
    with TemporaryDirectory() as out:
        start = time.perf_counter()
        arad = Path(sys.executable).with_name("arad")
        subprocess.run([arad, "site", "--out", out], check=True)
        wall, used = time.perf_counter() - start, os.times()
        data = [path.stat().st_size for path in Path(out).glob("data/*")]
        shell = sum(path.stat().st_size for path in Path(out).glob("*.*"))
    print(f"{wall:.1f} s, {used.children_user + used.children_system:.1f} s of CPU")
    print(f"front page {shell / 1e3:.0f} kB; largest set {max(data) / 1e3:.0f} kB", end="; ")
    print(f"all sets {sum(data) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
