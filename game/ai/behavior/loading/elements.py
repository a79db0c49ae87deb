"""What tree files hold, once their different spellings are gone, and the limits on them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...params import normalise_key
from ...problems import BadInput, Problem
from ...xmlfile import Located

MAX_FILE_BYTES = 1 << 20
MAX_TOTAL_BYTES = 4 << 20
MAX_FILES = 100
MAX_ELEMENTS = 30_000
MAX_DEPTH = 128
MAX_NODES = 10_000
MAX_ATTRIBUTE_TEXT = 500_000
MAX_PROBLEMS = 500


@dataclass(slots=True)
class Element:
    type: str
    name: str
    attributes: dict[str, str]
    children: list["Element"]
    file: str
    line: int
    source: Located
    address: str = ""

    def descendants(self) -> Iterator["Element"]:
        """In the order written."""
        waiting = self.children[::-1]
        while waiting:
            element = waiting.pop()
            waiting += element.children[::-1]
            yield element


def as_address(name: str) -> str:
    """A name or a type in its one spelling, as a part of a dotted key."""
    return ".".join(map(normalise_key, name.split(".")))


def give_addresses(elements: Sequence[Element]) -> None:
    """To all the nodes of one file: a name that only it has, else a type that only it has, else its `numbered` type."""
    names = Counter(as_address(element.name) for element in elements)
    types = Counter(as_address(element.type) for element in elements)
    for address, element in numbered(elements).items():
        name = as_address(element.name)
        kind = as_address(element.type)
        if name and names[name] == 1 and not re.search(r"[#=]", name):
            element.address = name
        else:
            element.address = kind if types[kind] == 1 and kind not in names else address


def numbered(elements: Sequence[Element]) -> dict[str, Element]:
    """Each by its type and its place among those of that type: `sleep#1`, `sleep#2`."""
    seen: Counter[str] = Counter()
    found = {}
    for element in elements:
        kind = as_address(element.type)
        seen[kind] += 1
        found[f"{kind}#{seen[kind]}"] = element
    return found


@dataclass(frozen=True, slots=True)
class Include:
    path: str
    file: str
    line: int
    found: bool


@dataclass(slots=True)
class Document:
    """A file and all that it includes."""

    file: str
    trees: dict[str, Element] = field(default_factory=dict)  # The <BehaviorTree> elements, by ID.
    mains: dict[str, tuple[str, int]] = field(default_factory=dict)  # Each file's main_tree_to_execute, and its line.
    subtree_ports: dict[str, dict[str, str]] = field(default_factory=dict)  # From TreeNodesModel, with defaults.
    modelled: set[str] = field(default_factory=set)
    includes: list[Include] = field(default_factory=list)
    loops: list[Problem] = field(default_factory=list)


class Findings:
    """Problems, each kept once however many times its subtree is used."""

    def __init__(self, *problems: Problem) -> None:
        self._problems = dict.fromkeys(problems)

    def add(self, message: str, file: str, line: int | None = None) -> Problem:
        problem = Problem(message, file, line)
        self._problems[problem] = None
        if len(self._problems) > MAX_PROBLEMS:
            raise BadInput(*self.sorted(), Problem(f"stopped after more than {MAX_PROBLEMS} problems", file))
        return problem

    def sorted(self) -> list[Problem]:
        return sorted(self._problems, key=lambda problem: (problem.file, problem.line or 0))
