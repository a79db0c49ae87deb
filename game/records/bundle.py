"""Every file that a game needs, in memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.ai.problems import refuse, suggestion

RULE_FOLDERS = ("enemies", "queries", "trees")


@dataclass(frozen=True)
class Bundle:
    """Relative path to bytes: `enemies/stalker.toml`, `sprites/player.png`, `levels/rooms/hall.tmx`.

    `origins` says where on disk each file came from, for messages and for saving. It is never recorded or sent.
    """

    files: Mapping[str, bytes] = field(default_factory=dict)
    origins: Mapping[str, str] = field(default_factory=dict)

    def __or__(self, later: "Bundle") -> "Bundle":
        """Both, with `later` winning."""
        kept = {path: origin for path, origin in self.origins.items() if path not in later.files}
        return Bundle({**self.files, **later.files}, {**kept, **later.origins})

    def read(self, path: str) -> bytes:
        if path not in self.files:
            folder = path.rpartition("/")[0] + "/"
            raise refuse("no such file" + suggestion(path, (p for p in self.files if p.startswith(folder))), path)
        return self.files[path]

    def shown(self, path: str) -> str:
        """The name to use for a file in a message."""
        return self.origins.get(path, path)

    def stems(self, folder: str, suffix: str) -> list[str]:
        """The sorted names, without suffix, of the files directly in a folder."""
        split = [path.rpartition("/") for path in self.files if path.startswith(folder) and path.endswith(suffix)]
        return sorted(name.removesuffix(suffix) for top, _, name in split if top == folder)
