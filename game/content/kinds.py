"""A kind's file, as a table, to its parts."""

import re
from dataclasses import dataclass
from typing import Any

from game.ai.params import BadValue, Params, build, normalise_key, tidy_table
from game.ai.problems import suggestion
from game.ai.senses import AwarenessSettings, Detector, Evidence, Profile
from game.ai.squad import SquadSettings
from game.sim.enemy.kinds import ACTIONS, DEFAULT_FACTION, Ability, Appearance, Body, Spawning

SECTIONS: dict[str, type[Params]] = {
    "body": Body,
    "look": Appearance,
    "spawn": Spawning,
    "memory": AwarenessSettings,
    "evidence": Evidence,
    "squad": SquadSettings,
}


@dataclass(frozen=True)
class KindFile:
    tree: str  # A path in the Bundle, or "" for the tree of the kind's own name.
    body: Body
    look: Appearance
    spawn: Spawning
    senses: Profile
    actions: dict[str, Ability]
    queries: dict[str, str]
    faction: str
    squad: SquadSettings


def parse_kind(table: dict[str, Any], detectors: tuple[type[Detector], ...]) -> KindFile:
    """Raises BadValue. A kind has the detectors whose sections it has."""
    top = tidy_table(table)
    known = ["tree", "faction", "actions", "queries", *SECTIONS, *(detector.name for detector in detectors)]
    for key in top:
        if key not in known:
            raise BadValue((key,), f"unknown key '{key}'{suggestion(key, known)}")
    tree = top.get("tree", "")
    if not isinstance(tree, str):
        raise BadValue(("tree",), "expected the name of a file in trees/, in quotes")
    faction = top.get("faction", DEFAULT_FACTION)
    if not isinstance(faction, str) or not normalise_key(faction):
        raise BadValue(("faction",), f'expected a name in quotes, such as "{DEFAULT_FACTION}"')
    look = build(Appearance, top.get("look", {}), ("look",))
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", look.colour):
        raise BadValue(("look", "colour"), f"expected a colour such as #bd3038, not '{look.colour}'")
    senses = Profile(
        tuple(build(detector, top[detector.name], (detector.name,)) for detector in detectors if detector.name in top),
        build(AwarenessSettings, top.get("memory", {}), ("memory",)),
        build(Evidence, top.get("evidence", {}), ("evidence",)),
    )
    return KindFile(
        tree_path(tree) if tree.strip() else "",
        build(Body, top.get("body", {}), ("body",)),
        look,
        build(Spawning, top.get("spawn", {}), ("spawn",)),
        senses,
        {name: _action(name, entry) for name, entry in tidy_table(top.get("actions", {}), ("actions",)).items()},
        {name: _query_name(name, new) for name, new in tidy_table(top.get("queries", {}), ("queries",)).items()},
        normalise_key(faction),
        build(SquadSettings, top.get("squad", {}), ("squad",)),
    )


def tree_path(name: str) -> str:
    name = name.strip().replace("\\", "/").removeprefix("trees/")
    return f"trees/{name}" if name.casefold().endswith((".xml", ".btproj")) else f"trees/{name}.xml"


def _query_name(name: str, replacement: object) -> str:
    if not isinstance(replacement, str):
        raise BadValue(("queries", name), "expected the name of a file in queries/, in quotes")
    return replacement.strip().removesuffix(".toml")


def _action(name: str, entry: object) -> Ability:
    fields = tidy_table(entry, ("actions", name))
    if "type" not in fields:
        raise BadValue(("actions", name), f"'type' is missing{suggestion('', ACTIONS)}")
    sort = str(fields.pop("type"))
    if normalise_key(sort) not in ACTIONS:
        raise BadValue(("actions", name, "type"), f"unknown type of action '{sort}'{suggestion(sort, ACTIONS)}")
    if isinstance(fields.get("kind"), str):
        fields["kind"] = normalise_key(fields["kind"])
    return build(ACTIONS[normalise_key(sort)], fields, ("actions", name))
