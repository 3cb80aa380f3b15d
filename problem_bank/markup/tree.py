"""Parses Markdown into a small tree, from which both pages and paper are made."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

# LaTeX's other ways to set a formula off. Between dollars with spaces, it must not look like words.
_OTHER_MATH = re.compile(
    r"\\\((?P<inline>.{1,2000}?)\\\)"
    r"|\$(?= *\w +\$|[^$]{0,2000}[\\^_=]) (?P<spaced>[^$]{1,2000}) \$"
    r"|\\\[(?P<display>.{1,2000}?)\\\]"
    r"|\\begin\{equation\*?\}(?P<equation>.{1,2000}?)\\end\{equation\*?\}"
    r"|(?P<environment>\\begin\{((?:align|gather)\*?)\}.{1,2000}?\\end\{\6\})",
    re.DOTALL,
)
_LEAVES = {
    "text": "text",
    "code_inline": "code",
    "fence": "pre",
    "code_block": "pre",
    "math_inline": "math",
    "math_inline_double": "display",
    "math_block": "display",
}


class Node(NamedTuple):
    """A piece of marked-up text.

    `tag` is an HTML tag, or "text", "math" or "display". An empty tag only groups its children.
    """

    tag: str
    text: str = ""  # of a leaf; for an image, its description
    children: tuple["Node", ...] = ()
    target: str = ""  # an image's file, a link's address, or a list's first number

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@lru_cache(maxsize=1024)
def parse(text: str, *, inline: bool = False) -> Node:
    """Parse Markdown, and treat HTML in it as text. With `inline`, make no blocks."""
    from markdown_it.tree import SyntaxTreeNode

    return _node(SyntaxTreeNode((_parser().parseInline if inline else _parser().parse)(text)))


def _node(source: "SyntaxTreeNode") -> Node:
    if source.type in _LEAVES:
        return Node(_LEAVES[source.type], source.content)
    if source.type == "softbreak":
        return Node("text", " ")
    if source.type == "image":
        return Node("img", source.content, target=unquote(str(source.attrs["src"])))
    children = tuple(map(_node, source.children))
    if source.is_root or source.hidden or source.type == "inline":
        return Node("", children=children)
    target = source.attrs.get("href", source.attrs.get("start", ""))
    return Node("h4" if source.type == "heading" else source.tag, "", children, str(target))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default", {"maxNesting": 20})
    # A $ beside a digit outside it, or a space inside it, is money: "from $5 to $10".
    options = {"allow_labels": False, "allow_space": False, "allow_digits": False}
    parser.use(dollarmath_plugin, double_inline=True, **options)
    parser.inline.ruler.before("escape", "other_math", _other_math)
    return parser


def _other_math(state: "StateInline", silent: bool) -> bool:
    if not (found := _OTHER_MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        is_inline = found.lastgroup in ("inline", "spaced")
        token = state.push("math_inline" if is_inline else "math_inline_double", "math", 0)
        token.content = found[found.lastgroup or 0]
    state.pos = found.end()
    return True
