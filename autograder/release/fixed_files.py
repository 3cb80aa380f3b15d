"""The fixed files that go into kits and bundles."""

from pathlib import Path


def fixed_file(name: str) -> str:
    return (Path(__file__).with_name("fixed") / name).read_text("utf-8")
