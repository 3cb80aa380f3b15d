"""Blackboard's receipts, which say who a username is and what each file was really called."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ..archives import DAMAGE
from ..listing import Item
from .filenames import Label

MAX_RECEIPT_BYTES = 2**18

Labelled = list[tuple[Label, Item]]


def with_receipts(labelled: Labelled, known: Container[str]) -> Labelled:
    """Give each label its plain username, the student's name and the file's original name."""
    people: dict[str, tuple[str, str]] = {}
    originals: dict[str, str] = {}
    for label, item in labelled:
        if not label.file:
            text = _text(item)
            originals |= _originals(text, item.name.removesuffix(".txt") + "_")
            who = re.match(r"[^:\n]*: *(.*?) *\(([^()\n]+)\)[ \r]*$", text, re.MULTILINE)
            if who and label.student.endswith(f"_{who[2]}"):
                people[label.student] = who[2], who[1]
    fronts = {label.student for label, _ in labelled}
    titles = Counter(front.removesuffix(user) for front, (user, _) in people.items())
    title = titles.most_common(1)[0][0] if titles else _title(fronts, known)
    for front in fronts - set(people):
        people[front] = front.removeprefix(title), ""
    return [
        (replace(label, student=user, name=name, file=originals.get(item.name, label.file)), item)
        for label, item in labelled
        for user, name in [people[label.student]]
    ]


def _title(fronts: set[str], known: Container[str]) -> str:
    """Guess the assignment's title as the common prefix that leaves the most known usernames."""
    users = defaultdict(list)
    for front in sorted(fronts):
        for cut in re.finditer("_(?=.)", front):
            users[front[: cut.end()]].append(front[cut.end() :])
    return max(
        users,
        key=lambda title: (sum(u in known for u in users[title]), len(users[title]), len(title)),
        default="",
    )


def _originals(receipt: str, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield each stored name with its original name, which is on the line above in any language."""
    values = [line.partition(":")[2].strip() for line in receipt.splitlines()]
    for original, stored in pairwise(values):
        if stored.startswith(prefix) and (name := re.split(r"[/\\]", original)[-1].lstrip(".")):
            yield stored, name


def _text(receipt: Item) -> str:
    source = receipt.parts[0].source if receipt.parts else None
    if not source or source.is_symlink() or (isinstance(source, Path) and not source.is_file()):
        return ""
    try:
        with source.open("rb") as opened:
            return opened.read(MAX_RECEIPT_BYTES).decode("utf-8-sig", errors="replace")
    except DAMAGE:
        return ""  # the file names are enough without the receipt
