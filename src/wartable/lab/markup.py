"""HTML and SVG, built as elements."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element

Child: TypeAlias = "Element | str | Iterable[Child] | None"


def tag(name: str, /, *children: Child, **attributes: object) -> Element:
    """Text stays text. `kind` is the class, and an underscore in another attribute's name is a dash."""
    element = Element(name)
    for key, value in attributes.items():
        if value is not None and value != "":
            text = f"{value:.1f}" if isinstance(value, float) else str(value)
            element.set("class" if key == "kind" else key.replace("_", "-"), text)
    _fill(element, children)
    return element


def _fill(element: Element, child: Child) -> None:
    if isinstance(child, Element):
        element.append(child)
    elif isinstance(child, str) and len(element):
        element[-1].tail = (element[-1].tail or "") + child
    elif isinstance(child, str):
        element.text = (element.text or "") + child
    elif child is not None:
        for each in child:
            _fill(element, each)
