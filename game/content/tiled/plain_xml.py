"""Writing the plain TMX that pytmx is given."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

# pytmx mixes custom properties with Tiled's own attributes, so one named `width` or `source` would break it.
_CUSTOM = "custom:"


def plain_element(tag: str, properties: Mapping[str, str] | None = None, /, **attributes: object) -> Element:
    element = Element(tag, {name: str(value) for name, value in attributes.items()})
    if properties:
        holder = SubElement(element, "properties")
        for name, value in properties.items():
            SubElement(holder, "property", name=_CUSTOM + name, value=value)
    return element


def custom_properties(read: Mapping[str, str | None]) -> dict[str, str]:
    """The properties given to `plain_element`, out of all that pytmx reports."""
    return {name.removeprefix(_CUSTOM): value or "" for name, value in read.items() if name.startswith(_CUSTOM)}
