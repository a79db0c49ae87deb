"""Format 3, which the open-source Groot saves, to format 4."""

import re

from ...xmlfile import Located
from ..values import switch_word
from .elements import Element

_RENAMED = {
    "SequenceStar": "SequenceWithMemory",
    "FallbackStar": "Fallback",
    "ParallelNode": "Parallel",
    "RetryUntilSuccesful": "RetryUntilSuccessful",
    "SubTreePlus": "SubTree",
    "Subtree": "SubTree",
}
THRESHOLDS = {"threshold": "success_count", "success_threshold": "success_count", "failure_threshold": "failure_count"}
_SHARING = ("__autoremap", "__shared_blackboard")
_COMPARERS = ("BlackboardCheckInt", "BlackboardCheckDouble", "BlackboardCheckString", "BlackboardCheckBool")
_OLD_WORDS = {*_RENAMED, *THRESHOLDS, *_SHARING, *_COMPARERS, "remap"} - {"threshold"}
_NEW_WORDS = {"Script", "ScriptCondition", "SequenceWithMemory", "Precondition", "_autoremap", "success_count"}
_NAME = re.compile(r"[^\W\d]\w*")


class Dialect:
    """One file's format.

    The formats disagree on one thing: in format 3, `<SubTree goal="spot">` remaps to the key `spot`, and in format 4
    it passes text. A file with no format number is judged by its other words, or else by whether it has such a key.
    """

    def __init__(self, root: Located) -> None:
        stated = root.get("BTCPP_format", "").strip()
        self.old = stated == "3"
        self.keys: set[str] = set()
        if not stated:
            elements = list(root.iter())
            words = {word for element in elements for word in (element.tag, *element.attrib)}
            if not words & _NEW_WORDS:
                self.old = bool(words & _OLD_WORDS)
                pairs = (pair for element in elements for pair in element.attrib.items())
                self.keys = {text.strip("${} ") for name, text in pairs if "{" in text or name == "output_key"}

    def modernise(self, element: Element) -> None:
        spelt = element.type
        attributes = element.attributes
        element.type = _RENAMED.get(spelt, spelt)
        for name, text in attributes.items():
            if text.startswith("${") and text.endswith("}"):
                attributes[name] = text[1:]
        if element.type == "Parallel":
            if "threshold" in attributes and "failure_threshold" not in attributes:
                attributes.setdefault("failure_count", "-1")  # It failed only once success was out of reach.
            element.attributes = {THRESHOLDS.get(name, name): text for name, text in attributes.items()}
        elif element.type == "SubTree":
            self._subtree(element, bare_names_are_keys=spelt != "SubTreePlus")
        elif spelt in _COMPARERS and {"value_A", "value_B"} <= attributes.keys():
            element.type = "Precondition"
            attributes["if"] = f"{_operand(attributes.pop('value_A'))} == {_operand(attributes.pop('value_B'))}"
            attributes["else"] = attributes.pop("return_on_mismatch", "")
            if spelt != "BlackboardCheckString":
                attributes["if"] = re.sub(r"'\s*(-?[\d.]+|true|false)\s*'", r"\1", attributes["if"])

    def _subtree(self, element: Element, bare_names_are_keys: bool) -> None:
        attributes = element.attributes
        for name in _SHARING:
            if name in attributes and switch_word(text := attributes.pop(name)) is not False:
                attributes["_autoremap"] = text
        for name, text in attributes.items():
            is_key = _NAME.fullmatch(text) and switch_word(text) is None and (self.old or text in self.keys)
            if bare_names_are_keys and is_key and name != "ID" and not name.startswith("_"):
                attributes[name] = f"{{{text}}}"
        for child in element.children:
            if _is_remap(child):
                outside = child.attributes["external"].strip().strip("{}")
                attributes[child.attributes["internal"].strip()] = f"{{{outside}}}"
        element.children = [child for child in element.children if not _is_remap(child)]


def _is_remap(element: Element) -> bool:
    return element.type == "remap" and {"internal", "external"} <= element.attributes.keys()


def _operand(text: str) -> str:
    return text.strip()[1:-1] if text.strip().startswith("{") else f"'{text}'"
