"""A user's own nodes, tests, generators, contexts and detectors. Only `--plugin` loads code; no game file can."""

import sys
import traceback
import types
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Annotated, Any

from game.ai import behavior, query
from game.ai.params import Spec
from game.ai.problems import BadInput, refuse
from game.ai.query.generators.world import Tagged
from game.ai.senses import DETECTORS, Detector
from game.ai.squad import SQUAD_CONTEXTS
from game.content.disk import read_file, readable
from game.sim.enemy.nodes import GAME_NODES

_LATER_TESTS = ("no_nearer", "occupancy")  # Added since the first release.


class GameEntities(Tagged):
    """The entities that have a tag. The result names the entity as well as its position."""

    tag: Annotated[str, Spec("Which entities.", hints=("hive", "ally", "pickup"))] = "hive"


def game_query_parts(parts: query.QueryRegistry | None = None) -> query.QueryRegistry:
    """The library's generators, tests and contexts, or `parts`, with what this game's own queries need."""
    parts = parts or query.QueryRegistry()
    for context in SQUAD_CONTEXTS:
        parts.contexts.setdefault(context.keyword, context)
    if parts.generators["entities"] is Tagged:
        parts.add(GameEntities, replace=True)
    return parts


@dataclass(frozen=True, eq=False)
class Extensions:
    """Everything that files may name."""

    nodes: behavior.NodeRegistry = field(default_factory=lambda: GAME_NODES)
    parts: query.QueryRegistry = field(default_factory=query.QueryRegistry)
    detectors: tuple[type[Detector], ...] = DETECTORS
    paths: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        game_query_parts(self.parts)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(readable(path.name) for path in self.paths)


BUILT_IN = Extensions()


def load_plugins(paths: Sequence[Path]) -> Extensions:
    """Runs each file, and takes every public class that it defines and that extends one of the five bases."""
    if not paths:
        return BUILT_IN
    nodes, parts, detectors = GAME_NODES, game_query_parts(), list(DETECTORS)
    for path in dict.fromkeys(paths):
        module = _run(path)
        classes = [value for name, value in vars(module).items() if isinstance(value, type) and name[0] != "_"]
        bases = (behavior.Node, query.PointTest, query.Generator, query.Context, Detector)
        own = [found for found in classes if found.__module__ == module.__name__ and issubclass(found, bases)]
        if not own:
            raise refuse("defines no node, test, generator, context or detector", str(path))
        try:
            for found in own:
                if issubclass(found, behavior.Node):
                    nodes = nodes.plus(found)
                elif issubclass(found, query.PointTest | query.Generator | query.Context):
                    parts.add(found, replace=_may_take_the_name(found, parts))
                elif any(found.name == other.name for other in detectors):
                    raise ValueError(f"there is already a detector called '{found.name}'")
                else:
                    detectors.append(found)
        except (BadInput, ValueError) as error:
            raise refuse(str(error), str(path)) from None
    return Extensions(nodes, parts, tuple(detectors), tuple(paths))


def _may_take_the_name(part: Any, parts: query.QueryRegistry) -> bool:
    """A plugin's test may be older than a built-in one that has its keyword."""
    taken = parts.tests.get(getattr(part, "keyword", ""))
    return taken is not None and taken.keyword in _LATER_TESTS and taken.__module__.startswith("game.")


def _print_aside(*values: object, **options: Any) -> None:
    """A plug-in's `print` goes to stderr, so that it cannot corrupt --json output."""
    print(*values, **{"file": sys.stderr, **options})


def _run(path: Path) -> types.ModuleType:
    read_file(path)  # For its messages about a file that cannot be read.
    loader = SourceFileLoader(f"outflank_plugin_{path.stem}", str(path))
    module = types.ModuleType(loader.name)
    module.__file__ = str(path)
    vars(module)["print"] = _print_aside
    sys.modules[module.__name__] = module  # Type hints are resolved through it.
    try:
        loader.exec_module(module)
    except SyntaxError as error:
        raise refuse(f"not valid Python: {error.msg}", str(path), error.lineno) from None
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise refuse(f"{type(error).__name__}: {error}", str(path), lines[-1] if lines else None) from None
    return module
