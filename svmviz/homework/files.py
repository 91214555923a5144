"""What both systems' exports are made of: XML, and the images that a question refers to."""

import base64
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from svmviz.decks.markup import Medium
from svmviz.figures.svg_marks import NOT_XML
from svmviz.homework.problems import mathjax


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    found = Element(tag, {name: NOT_XML.sub("", x) for name, x in attributes.items()})
    found.text = NOT_XML.sub("", "".join(x for x in content if isinstance(x, str)))
    found.extend(x for x in content if isinstance(x, Element))
    return found


def xml(root: Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True))


class Images:
    """Their names are numbers, so they tell nothing. `folder` is how the system refers to them."""

    def __init__(self, folder: str, of_deck: Mapping[str, str], prefix: str = "") -> None:
        self.folder, self.of_deck, self.prefix = folder, of_deck, prefix
        self.names: dict[bytes, str] = {}
        self.medium = Medium(mathjax, self._source)

    def add(self, content: bytes, kind: str = "svg") -> str:
        """Returns its address."""
        name = f"{self.prefix}picture{len(self.names) + 1}.{kind}"
        return self.folder + self.names.setdefault(content, name)

    def _source(self, name: str) -> str:
        head, _, data = self.of_deck[name].partition(";base64,")
        kind = head.removeprefix("data:image/").removesuffix("+xml")
        return f'src="{self.add(base64.b64decode(data), kind)}"'
