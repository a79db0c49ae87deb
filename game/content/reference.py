"""The reference pages and Groot2's palette, written from the declarations. Run `python -m game.content.reference`."""

import inspect
from collections.abc import Iterable, Iterator, Mapping

from game.ai.agents import AGENT_KEYS
from game.ai.behavior import groot_project, node_reference
from game.ai.params import Param, Params, describe, param_table
from game.ai.senses import DETECTORS
from game.ai.squad import SQUAD_KEYS
from game.content.api_reference import api_reference
from game.content.disk import DATA_ROOT, save_file
from game.content.kinds import SECTIONS
from game.sim.enemy.kinds import ACTIONS, Ability
from game.sim.enemy.nodes import GAME_NODES
from game.sim.player.gear import Abilities, Build, SentryStats, Upgrade, Weapon

_GENERATED = "<!-- Written by `python -m game.content.reference`. Change the declarations, not this page. -->"

_NODES_INTRO = """\
Every node that a tree can use, and the keys that the game writes. [trees.md](trees.md) explains the format.

## The game's keys

These are on the main tree's blackboard. A subtree reads them as `@health`. `check` counts them as written."""

_KINDS_INTRO = """\
`assets/enemies/<kind>.toml` is a kind of enemy. [new-enemy.md](new-enemy.md) builds one step by step. Keys that are \
left out keep their defaults, and `--set enemies.<kind>.<section>.<key>=VALUE` overrides any of them.

At the top, `tree` names a file in `trees/`; by default it is the kind's own name. `faction` is any name, by default \
`brood`: kinds of different factions fight on sight. An optional `[queries]` table makes \
this kind alone run another query in place of one that its tree names: `surround = "wide_surround"`. \
`spawn.floors` lists the floors of a run that it appears on, by default all."""


def generated_files() -> dict[str, str]:
    """By path from the top of the checkout."""
    squads = ["squad.xml"]  # A squad has other keys than an enemy, so its trees are a project of their own.
    trees = sorted(path.name for path in (DATA_ROOT / "assets/trees").glob("*.xml") if path.name not in squads)
    return {
        "assets/trees/outflank.btproj": groot_project(GAME_NODES, "Outflank", trees),
        "assets/trees/squads.btproj": groot_project(GAME_NODES, "Outflank squads", squads),
        "docs/nodes.md": _page("Node reference", _nodes()),
        "docs/api.md": _page("Library reference", api_reference()),
        "docs/kinds.md": _page("Kind and player reference", _kinds()),
    }


def _page(title: str, parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip() for part in (f"# {title}", _GENERATED, *parts) if part) + "\n"


def _nodes() -> Iterator[str]:
    yield _NODES_INTRO
    yield _key_table(AGENT_KEYS)
    yield "A [squad's tree](squads.md) has these keys instead."
    yield _key_table(SQUAD_KEYS)
    yield node_reference(GAME_NODES)


def _key_table(keys: Mapping[str, tuple[str, str]]) -> str:
    rows = (f"| `{key}` | {kind} | {about} |" for key, (kind, about) in keys.items())
    return "\n".join(["| Key | Type | Meaning |", "|---|---|---|", *rows])


def _kinds() -> Iterator[str]:
    yield from (_KINDS_INTRO, "## Sections")
    for name, section in SECTIONS.items():
        yield from _entry(f"[{name}]", section)
    yield from ("## Detectors", "A kind has the detectors whose sections it has. See [senses.md](senses.md).")
    for detector in DETECTORS:
        yield from _entry(f"[{detector.name}]", detector)
    yield from ("## Actions", "Each `[actions.<name>]` has a `type`, and these keys.", param_table(describe(Ability)))
    for name, action in ACTIONS.items():
        yield from _entry(f'type = "{name}"', action, without=describe(Ability))
    yield from ("## The player", "`assets/player.toml`. Its keys start with `player`: `player.weapons.pistol.noise`.")
    for name, part in (
        ("[body]", Abilities),
        ("[sentry]", SentryStats),
        ("[weapons.<name>]", Weapon),
        ("[upgrades.<name>]", Upgrade),
        ("[builds.<name>]", Build),
    ):
        yield from _entry(name, part)


def _entry(heading: str, declared: type[Params], without: tuple[Param, ...] = ()) -> tuple[str, str, str]:
    own = (param for param in describe(declared) if param not in without)
    return f"### `{heading}`", inspect.cleandoc(declared.__doc__ or ""), param_table(own)


if __name__ == "__main__":
    for path, text in generated_files().items():
        save_file(DATA_ROOT / path, text.encode())
