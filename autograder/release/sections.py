"""Removes a handout's sections for questions that are not set, and numbers the rest again."""

import re
from collections.abc import Iterator
from itertools import accumulate

NOT_SET = "*Not set this time.*"
RUBRIC = "| Points | `"  # how a question's table begins

_NUMBERS = r"\d{1,3}(?:(?:, |,?\sand\s|\sto\s)\d{1,3})*\b"
_HEADING = re.compile(rf"(## +)({_NUMBERS})[.:)] +(.*)")
_MENTION = re.compile(rf"\b([Qq]uestion)s?\s({_NUMBERS})")


def markdown_blocks(text: str, *tags: str) -> Iterator[tuple[str, slice, str]]:
    """Yields each block with one of these HTML tags: its tag, its place, and any code in it."""
    from markdown_it import MarkdownIt  # grading imports this module, and reads no Markdown

    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for token in MarkdownIt("js-default").disable("inline").parse(text):
        if token.map and token.tag in tags:
            yield token.tag, slice(*(starts[line] for line in token.map)), token.content


def without_unset_sections(text: str) -> str:
    """Remove each section, with its subsections, whose questions the course has all dropped."""
    for level, place in _sections(text):
        if level > 1 and NOT_SET in text[place] and RUBRIC not in text[place]:
            return without_unset_sections(text[: place.start] + text[place.stop :])
    return text


def renumbered(text: str, first: int) -> tuple[str, int]:
    """Number the `##` sections of the questions that are set, from `first` on.

    A mention such as "question 3" follows its section. Return the text and the next free number.
    """
    headings = [(place, _HEADING.match(text, place.start)) for _, place in _sections(text)]
    found = [(text[place], heading) for place, heading in headings if heading]
    old = [number for _, heading in found for number in _listed(heading[2])]
    if len(set(old)) < len(old):  # the numbers are not those of the questions
        return text, first
    kept = [n for section, heading in found for n in _set_numbers(section, _listed(heading[2]))]
    new = dict.fromkeys(old) | {number: place for place, number in enumerate(kept, first)}
    titles = {number: heading[3] for _, heading in found for number in _listed(heading[2])}

    def moved(numbers: str) -> list[int]:
        return [to for number in _listed(numbers) if (to := new.get(number, number)) is not None]

    def mention(found: re.Match[str]) -> str:
        if (numbers := moved(found[2])) == _listed(found[2]):
            return found[0]
        if not numbers:
            return f'"{titles[_listed(found[2])[0]]}" (not set this time)'
        return f"{found[1]}{'s' * (len(numbers) > 1)} {_in_words(numbers)}"

    for _, heading in reversed(found):
        if numbers := moved(heading[2]):
            text = text[: heading.start(2)] + _in_words(numbers) + text[heading.end(2) :]
    return _MENTION.sub(mention, text), first + len(kept)


def _sections(text: str) -> Iterator[tuple[int, slice]]:
    """Yield each section's level and its place, which includes its subsections."""
    found = markdown_blocks(text, "h1", "h2", "h3", "h4", "h5", "h6")
    headings = [(int(tag[1]), place.start) for tag, place, _ in found]
    for level, start in headings:
        end = next((at for other, at in headings if at > start and other <= level), len(text))
        yield level, slice(start, end)


def _set_numbers(section: str, numbers: list[int]) -> list[int]:
    """Return those of a section's numbers whose questions are set."""
    rubrics = re.findall(f"{re.escape(RUBRIC)}|{re.escape(NOT_SET)}", section)
    if len(rubrics) == len(numbers):
        return [number for number, rubric in zip(numbers, rubrics, strict=True) if rubric == RUBRIC]
    return [] if set(rubrics) == {NOT_SET} else numbers


def _listed(numbers: str) -> list[int]:
    spans = re.findall(r"(\d+)(?:\sto\s(\d+))?", numbers)
    return [n for first, last in spans for n in range(int(first), int(last or first) + 1)]


def _in_words(numbers: list[int]) -> str:
    *most, last = numbers
    if len(most) > 1 and numbers == list(range(most[0], last + 1)):
        return f"{most[0]} to {last}"
    return f"{', '.join(map(str, most))} and {last}" if most else str(last)
