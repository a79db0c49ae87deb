"""A scenario's names match in any letter case. This gives each the one spelling that the game knows it by."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from game.ai.params import Params, as_known
from game.content.scenarios.format import ScenarioFile

P = TypeVar("P", bound=Params)


def respelt(
    entries: ScenarioFile, names: Collection[str], groups: Collection[str], queries: Collection[str]
) -> ScenarioFile:
    """`names` are those of players and enemies. `groups` are all that an expectation may be about."""
    enemies = (replace(e, holds=e.holds and _with_known(e.holds, queries, "query")) for e in entries.enemies)
    expected = (
        _with_known(entry, [*names, "nobody"], "target", "behind", "near", "goal_near") for entry in entries.expect
    )
    return replace(
        entries,
        enemies=tuple(_with_known(enemy, names, "hunts") for enemy in enemies),
        events=tuple(_with_known(event, names, "by", "damage") for event in entries.events),
        expect=tuple(_with_known(entry, groups, "who") for entry in expected),
    )


def _with_known(entry: P, known: Collection[str], *fields: str) -> P:
    written = {field: getattr(entry, field) for field in fields}
    return replace(entry, **{field: as_known(name, known) for field, name in written.items() if isinstance(name, str)})
