"""A problem's text as HTML, whether it is plain or Markdown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape

from .mathematics import mathml
from .pictures import Picture
from .tree import Node, parse


@dataclass(frozen=True)
class Html:
    """Writes marked-up text as HTML, by default for a page with no script and no other file."""

    markdown: bool
    pictures: Mapping[str, Picture]
    formula: Callable[..., str] = mathml
    image: Callable[[Picture, str], str] | None = None  # from a picture and its description
    words: Callable[[str], str] = escape

    def block(self, text: str) -> str:
        return self._html(parse(text)) if self.markdown else f"<p>{escape(text)}</p>"

    def inline(self, text: str) -> str:
        return self._html(parse(text, inline=True)) if self.markdown else escape(text)

    def _html(self, node: Node) -> str:
        inside = "".join(map(self._html, node.children)) or escape(node.text)
        match node.tag:
            case "":
                return inside
            case "text":
                return self.words(node.text)
            case "math" | "display":
                return self.formula(node.text, display=node.tag == "display")
            case "img":
                picture = self.pictures[node.target]
                if self.image:
                    return self.image(picture, node.text)
                return image_html(picture.data_url, node.text, picture.width)
            case "br" | "hr":
                return f"<{node.tag}>"
            case "a" | "ol" if node.target:
                name = "href" if node.tag == "a" else "start"
                return f'<{node.tag} {name}="{escape(node.target)}">{inside}</{node.tag}>'
        return f"<{node.tag}>{inside}</{node.tag}>"


def image_html(source: str, description: str, width: int) -> str:
    size = f'width="{width}" style="max-width:100%;height:auto"'
    return f'<img src="{source}" alt="{escape(description)}" {size}>'
