"""Building XML by nesting calls."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = "".join(part for part in content if isinstance(part, str)) or None
    element.extend([part for part in content if not isinstance(part, str)])
    return element


def document(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    serialised: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return serialised
