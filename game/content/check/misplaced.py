"""Files in an `--assets` folder that were surely meant for the game, but lie where it does not look."""

from pathlib import Path

from game.ai.problems import Problem
from game.records.bundle import Bundle

_SUFFIXES = {
    "enemies": (".toml",),
    "queries": (".toml",),
    "trees": (".xml", ".btproj"),
    "sprites": (".png", ".toml"),
    "bestiary": (".toml",),
    "sounds": (".wav", ".ogg"),
}
_MAX_LISTED = 5


def stray_warnings(folder: Path, own: Bundle, known: Bundle) -> list[Problem]:
    """`own` is what was read from `folder`. Scenarios, maps and notes may lie there too, and are not remarked on."""
    homes = {key.rpartition("/")[2]: key for key in sorted(known.files, reverse=True)}
    strays = [key for key in own.files if not _is_read(key)]
    warnings = [
        Problem(f"the game does not read this file here; did you mean {folder / home}?", own.shown(key))
        for key in strays
        if (home := _home_of(key, homes))
    ]
    warnings += (
        Problem(f"the game does not read this file, as its name does not end in {suffixes[0]}", str(path))
        for name, suffixes in _SUFFIXES.items()
        for path in sorted(folder.glob(f"{name}/[!.]*{suffixes[0]}.txt"))
    )
    if not warnings and len(strays) == len(own.files):
        places = ", ".join(f"{name}/" for name in (*_SUFFIXES, "levels/rooms"))
        return [Problem(f"holds nothing that the game reads; it looks for player.toml and in {places}", str(folder))]
    return warnings[:_MAX_LISTED]


def _is_read(key: str) -> bool:
    top, _, rest = key.partition("/")
    if top in _SUFFIXES:
        # Only a tree can be in a deeper folder, since it is named by its path.
        return rest.endswith(_SUFFIXES[top]) and (top == "trees" or "/" not in rest)
    return top in ("player.toml", "difficulties.toml", "levels")


def _home_of(key: str, homes: dict[str, str]) -> str | None:
    *folders, name = key.split("/")
    if folders and folders[-1].casefold() == "rooms":
        return f"levels/rooms/{name}"
    for folder in map(str.casefold, folders):
        if name.endswith(_SUFFIXES.get(folder, ())):
            return f"{folder}/{name}"
    home = homes.get(name.casefold(), "")
    return None if home.startswith("levels/") else home
