"""A registry as a Groot2 project and as a reference page, both from the nodes' own declarations."""

import inspect
from collections.abc import Iterable
from xml.etree import ElementTree

from ...params import range_text
from ..node import Node, ports_of
from ..nodes import STANDARD
from ..ports import PortSpec
from ..registry import NodeRegistry

_PORT_TAGS = {"in": "input_port", "out": "output_port", "inout": "inout_port"}
# Groot2 checks literals against the C++ types that it knows, and takes anything for the rest.
_CPP_TYPES = {"number": "double", "integer": "int", "switch": "bool", "text": "std::string", "choice": "std::string"}
_KIND_NAMES = {"place": "point or entity", "test": "script", "own key": "key", "switch": "true or false"}
_HEADINGS = {
    "Action": "Actions",
    "Condition": "Conditions",
    "Control": "Controls",
    "Decorator": "Decorators",
    "SubTree": "Subtrees",
}


def groot_project(nodes: NodeRegistry, name: str, tree_files: Iterable[str]) -> str:
    """The text of a `.btproj` that includes some tree files and adds to the palette the nodes that Groot2 lacks."""
    root = ElementTree.Element("root", BTCPP_format="4", project_name=name)
    for path in tree_files:
        ElementTree.SubElement(root, "include", path=path)
    models = ElementTree.SubElement(root, "TreeNodesModel")
    for node_name in sorted(set(nodes) - set(STANDARD)):
        model = ElementTree.SubElement(models, nodes[node_name].category, ID=node_name)
        for port_name, spec in ports_of(nodes[node_name]).items():
            port = ElementTree.SubElement(model, _PORT_TAGS[spec.direction], name=port_name)
            if spec.kind in _CPP_TYPES and not spec.optional:
                port.set("type", _CPP_TYPES[spec.kind])
            if default := _default(spec):
                port.set("default", default)
            port.text = f"{spec.help} ({_takes(spec)}{', optional' if spec.optional else ''})"
    ElementTree.indent(root, "    ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def node_reference(nodes: NodeRegistry) -> str:
    """Markdown, with a second-level heading for each category. The page's title is the caller's."""
    lines: list[str] = []
    for category, heading in _HEADINGS.items():
        if names := sorted(name for name, node in nodes.items() if node.category == category):
            lines += [f"## {heading}", ""]
            for name in names:
                lines += _entry(nodes[name])
    return "\n".join(lines)


def _entry(node: type[Node]) -> list[str]:
    lines = [f"### {node.__name__}", ""]
    if node.__doc__:
        lines += [inspect.cleandoc(node.__doc__), ""]
    if ports := ports_of(node):
        lines += ["| Port | Takes | Default | Meaning |", "|---|---|---|---|"]
        for name, spec in ports.items():
            default = "required" if spec.required else f"`{text}`" if (text := _default(spec)) else "none"
            cells = (f"`{name}`", _takes(spec), default, spec.help)
            lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        lines.append("")
    return lines


def _takes(spec: PortSpec) -> str:
    if spec.choices:
        kind = "one of " + ", ".join(spec.choices)
    else:
        kind = f"{spec.catalogue} name" if spec.catalogue else _KIND_NAMES.get(spec.kind, spec.kind)
    direction = {"in": "", "out": "output: ", "inout": "input and output: "}[spec.direction]
    return direction + ", ".join(filter(None, (kind, range_text(spec.low, spec.high, spec.unit))))


def _default(spec: PortSpec) -> str:
    value = spec.default
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ";".join(f"{part:.12g}" for part in value)
    return f"{value:.12g}" if isinstance(value, float | int) else value or ""
