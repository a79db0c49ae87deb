"""The reference of the library's public names, written from `__all__` and the docstrings."""

import importlib
import inspect
from collections.abc import Iterator
from typing import Any

from game.ai import EnemyAI, EnemyType, Walls
from game.ai.agents import Agent, Host
from game.ai.behavior import Brain
from game.ai.compat import OLD_EXPORTS
from game.ai.squad import SquadHost
from game.sim.enemy.agent import EnemyAgent

_MODULES = ("agents", "squad", "senses", "behavior", "query", "space", "why", "state", "params", "problems", "turns")

_INTRO = """\
Every name here keeps working in later versions. The package is `game.ai` in a checkout, and `outflank_ai` when it is \
installed by itself. [own-game.md](own-game.md) is the guide. The front door takes pixels; everything beneath it works \
in tiles and seconds."""

_AGENT = """\
What a node of your own may call. `brain.agent` also has `row`, its index in the arrays, and `beliefs`. Set \
`tick_again` when your node has ended something, so that the tree does not wait for its next tick."""

_ENEMY = """\
In an Outflank plugin it has these too, with `world.sound(name, by, at)`, `world.emit(type, ...)` and \
`world.new_id()`, which gives a token for a pose."""


def api_reference() -> Iterator[str]:
    yield from (_INTRO, "## The front door")
    for cls in (EnemyAI, EnemyType, Walls):
        yield from (f"### `{cls.__name__}`", f"`{_call(cls.__name__, cls)}`", inspect.getdoc(cls) or "", _members(cls))
    yield from ("## `brain.agent`", _AGENT, _members(Agent), _ENEMY, _members(EnemyAgent))
    yield from ("## `brain`", _members(Brain))
    yield from ("## `Host`", "What a game implements to run on the agent layer itself.", _members(Host))
    yield from ("A `SquadHost` adds these.", _members(SquadHost), "## Packages")
    for name in _MODULES:
        module = importlib.import_module(f"game.ai.{name}")
        yield from (f"### `{name}`", _summary(module), _table(_exports(module)))


def _exports(module: Any) -> Iterator[tuple[str, str]]:
    for name in module.__all__:
        value = getattr(module, name)
        if (module.__name__, name) in OLD_EXPORTS:
            continue
        if inspect.isfunction(value):
            yield _call(name, value), _summary(value)
        else:
            is_ours = inspect.isclass(value) and value.__module__.startswith("game.ai")
            yield name, _summary(value) if is_ours or inspect.ismodule(value) else ""


def _members(cls: type) -> str:
    rows = []
    for name, member in vars(cls).items():
        code = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
        # A member that is kept under an old name has another name of its own.
        if name[0] != "_" and inspect.isfunction(code) and code.__name__ == name:
            rows.append((name if isinstance(member, property) else _call(name, code), _summary(code)))
    return _table(iter(rows))


def _call(name: str, function: Any) -> str:
    parameters = inspect.signature(function).parameters.values()
    names = (each.name + ("" if each.default is each.empty else "=…") for each in parameters)
    return f"{name}({', '.join(each for each in names if each not in ('self', 'cls'))})"


def _summary(value: Any) -> str:
    """The first paragraph of its own docstring, but not one that Python made up from its fields."""
    text = inspect.cleandoc(vars(value).get("__doc__") or "" if inspect.isclass(value) else value.__doc__ or "")
    return "" if text.startswith(f"{value.__name__}(") else " ".join(text.split("\n\n")[0].split())


def _table(rows: Iterator[tuple[str, str]]) -> str:
    described = list(rows)
    lines = [f"| `{name}` | {about.replace('|', '/')} |" for name, about in described if about]
    table = "\n".join(["| Name | Meaning |", "|---|---|", *lines]) if lines else ""
    others = ", ".join(f"`{name}`" for name, about in described if not about)
    return "\n\n".join(filter(None, (table, others and f"Also: {others}.")))
