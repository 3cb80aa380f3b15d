"""Reads Gradescope's export: a folder for each submission, and one file that says whose it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.common.errors import UsageError
from autograder.intake.archives import DAMAGE
from autograder.intake.entries import Entry
from autograder.intake.listing import Item, visible
from autograder.intake.names import safe_id

METADATA = "submission_metadata.yml"

_DEEPEST = 100  # levels of the metadata, which has about ten


@dataclass
class _Submission:
    created_at: str = ""
    submitters: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))


def is_export(items: Iterable[Item]) -> bool:
    return any(item.name == METADATA and not item.is_folder for item in items)


def read_export(path: Path, items: list[Item]) -> tuple[list[Entry], list[Item]]:
    """Return an entry for each student, and the items that are nobody's."""
    unclaimed = {item.name: item for item in visible(items)}
    entries = []
    for name, submission in _read_metadata(unclaimed.pop(METADATA)).items():
        people = [person for person in submission.submitters.values() if any(person.values())]
        item = unclaimed.pop(name, None) if people else None
        time = _time(submission.created_at)
        for person in people:
            ids = tuple(filter(None, (person.get(":sid"), person.get(":email"))))
            entry = Entry(
                safe_id(ids[0] if ids else person.get(":name", "")),
                path,
                "" if item else f"Gradescope's export lacks its folder, {name}.",
                submitted_at=time,
                name=person.get(":name", ""),
                parts=item.named("") if item else (),
                team=name if len(people) > 1 else "",
                ids=ids,
            )
            entries.append(entry)
    if not entries:
        raise UsageError(f"{METADATA} in {path} names no students. Export the submissions again.")
    return entries, list(unclaimed.values())


def _read_metadata(item: Item) -> dict[str, _Submission]:
    import yaml

    source = item.parts[0].source
    if source.is_symlink():
        raise UsageError(f"{METADATA} is a link. Export the submissions again.")
    submissions: dict[str, _Submission] = defaultdict(_Submission)
    try:
        with source.open("rb") as file:
            # It holds every attempt's results too, and can be far too large to load whole.
            events = yaml.parse(file, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
            for place, value in _values(events):
                match place:
                    case [name, ":created_at"] | [name, ":created_at", "utc"]:
                        submissions[name].created_at = value
                    case [name, ":submitters", number, ":name" | ":sid" | ":email" as key]:
                        submissions[name].submitters[number][key] = value.strip()
    except (yaml.YAMLError, *DAMAGE) as error:
        cause = " ".join(str(error).split())
        raise UsageError(f"{METADATA} is damaged ({cause}). Export it again.") from error
    return submissions


def _values(events: Iterator[Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield each single value in YAML as text, with the keys and positions that lead to it."""
    import yaml

    anchors: dict[str, str] = {}
    keys: list[str] = []
    counts: list[int] = []  # of the nodes so far in each open collection
    in_mapping: list[bool] = []
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            del keys[-1], counts[-1], in_mapping[-1]
        elif isinstance(event, yaml.NodeEvent):
            text = getattr(event, "value", anchors.get(event.anchor or "", ""))
            if event.anchor:
                anchors[event.anchor] = text
            if keys:
                counts[-1] += 1
                if not in_mapping[-1]:
                    keys[-1] = str(counts[-1])
                elif counts[-1] % 2 and not isinstance(event, yaml.CollectionStartEvent):
                    keys[-1] = text
                    continue
            if not isinstance(event, yaml.CollectionStartEvent):
                yield tuple(keys), text
            elif len(keys) < _DEEPEST:
                keys.append("")
                counts.append(0)
                in_mapping.append(isinstance(event, yaml.MappingStartEvent))
            else:
                raise yaml.YAMLError("it is nested too deeply")


def _time(text: str) -> datetime | None:
    """Read a time such as `2027-02-04 04:59:07.938335000 Z`. One with no zone is not trusted."""
    day, _, clock = text.partition(" ")
    try:
        moment = datetime.fromisoformat(f"{day} {clock.replace(' ', '')}".strip())
    except ValueError:
        return None
    return moment if moment.tzinfo else None
