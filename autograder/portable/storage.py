"""A paper's cases and evidence as plain data, for the store and for the kit."""

from typing import Any

from .paper import Case, KnownMistake, Paper


def paper_data(paper: Paper) -> dict[str, Any]:
    return {
        "cases": [[c.value, c.key, c.group, c.size, c.public, c.name] for c in paper.cases],
        "mistakes": [[m.slug, m.title, m.hint, m.evidence, m.untried] for m in paper.mistakes],
    }


def cases_and_mistakes(data: dict[str, Any]) -> tuple[list[Case], list[KnownMistake]]:
    return [Case(*row) for row in data["cases"]], [KnownMistake(*row) for row in data["mistakes"]]
