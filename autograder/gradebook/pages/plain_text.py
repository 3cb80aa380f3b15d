"""A feedback page as plain text, for where a page cannot be sent."""

import textwrap
from html.parser import HTMLParser

from autograder.portable.text import WIDTH, harmless

_UNSEEN = {"head", "style", "script", "svg", "button", "template"}
_HEADINGS = {"h1": "=", "h2": "-"}
_BLOCKS = {
    *_HEADINGS,
    "h3",
    "h4",
    "p",
    "div",
    "li",
    "tr",
    "pre",
    "section",
    "summary",
    "br",
    "figcaption",
}


def page_text(page: bytes) -> str:
    """An element that has the attribute `data-text`, such as a figure, is shown as that text."""
    reader = _Reader()
    reader.feed(page.decode(errors="replace"))
    reader.end_block("")
    return harmless("\n".join(reader.lines).strip()) + "\n"


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pending = ""
        self._skipping: list[str] = []  # one tag, as many times as it is open
        self._verbatim = ""  # the open tag within which spaces count

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping:
            self._skipping += [tag] * (tag == self._skipping[0])
        elif (text := dict(attrs).get("data-text")) is not None:
            self.end_block("")
            self._add_verbatim(text)
            self._skipping = [tag]
        elif tag in _UNSEEN:
            self._skipping = [tag]
        elif number := dict(attrs).get("data-line"):  # of a listing
            self.end_block("")
            self._pending, self._verbatim = f"{number:>4}  ", tag
        elif tag in _BLOCKS:
            self.end_block("")
            self._verbatim = tag if tag == "pre" else self._verbatim
        elif tag in ("td", "th"):
            self._pending += " | "

    def handle_endtag(self, tag: str) -> None:
        if self._skipping[-1:] == [tag]:
            self._skipping.pop()
        elif not self._skipping and tag in _BLOCKS:
            self.end_block(tag)
            self._verbatim = "" if tag == self._verbatim else self._verbatim

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._pending += data

    def end_block(self, tag: str) -> None:
        text, self._pending = self._pending, ""
        if self._verbatim:
            self._add_verbatim(text)
        elif text := " ".join(text.split()).removeprefix("| "):
            lines = textwrap.wrap(text, WIDTH) if len(text) > WIDTH else [text]
            self.lines += (
                ["", *lines, _HEADINGS[tag] * len(lines[0])] if tag in _HEADINGS else lines
            )

    def _add_verbatim(self, text: str) -> None:
        self.lines += [f"    {line}" for line in text.splitlines()]
