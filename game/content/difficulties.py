"""`difficulties.toml`. A difficulty is a named set of overrides, so no rule of the game knows of one."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec.structs import asdict

from game.ai.params import Params, Spec, build, normalise_key, tidy_table
from game.ai.problems import BadInput, refuse, suggestion
from game.ai.tomlfile import TomlFile
from game.content.values.overrides import BadOverride, flattened
from game.records.bundle import Bundle

DIFFICULTIES_FILE = "difficulties.toml"
NORMAL = "normal"


@dataclass(frozen=True)
class Difficulty:
    name: str = NORMAL
    about: str = ""
    score: float = 1.0
    values: dict[str, Any] = field(default_factory=dict)


class _Written(Params):
    about: Annotated[str, Spec("A line for the menu.")] = ""
    score: Annotated[float, Spec("Multiplies a run's score.", 0, 100)] = 1.0


def read_difficulties(bundle: Bundle) -> dict[str, Difficulty]:
    """In the file's order. Normal is always among them. Raises BadInput."""
    file, found = _file(bundle), {}
    with file.located():
        for name, table in tidy_table(file.table()).items():
            entries = tidy_table(table, (name,))
            values = flattened(tidy_table(entries.pop("set", {}), (name, "set")))
            found[name] = Difficulty(name, values=values, **asdict(build(_Written, entries, (name,))))
    return found if NORMAL in found else {NORMAL: Difficulty()} | found


def difficulty_named(bundle: Bundle, name: str) -> Difficulty:
    known = read_difficulties(bundle)
    if normalise_key(name) not in known:
        raise refuse(f"there is no difficulty '{name}'{suggestion(normalise_key(name), known)}")
    return known[normalise_key(name)]


def blame(bundle: Bundle, difficulty: Difficulty, error: BadOverride) -> BadInput:
    """The error, at the line that sets the value."""
    file = _file(bundle)
    dotted, quoted = (file.line((difficulty.name, "set", *key)) or 1 for key in (error.key.split("."), [error.key]))
    return refuse(str(error), file.file, max(dotted, quoted))


def _file(bundle: Bundle) -> TomlFile:
    return TomlFile(bundle.read(DIFFICULTIES_FILE), bundle.shown(DIFFICULTIES_FILE))
