"""What every edit shares: checking it, and undoing it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from game.content.compiler import compile_rules
from game.content.plugins import Extensions
from game.records.bundle import Bundle
from game.records.commands import Command, Reload, setting


@dataclass(frozen=True)
class Editor:
    """A game's files and overrides as they stand. It changes nothing itself, so make a new one after each edit."""

    bundle: Bundle
    overrides: Mapping[str, Any]
    extensions: Extensions

    def checked(self, files: Mapping[str, bytes], clear: Collection[str] = ()) -> Reload:
        """The command that puts these files in and drops those overrides. Raises BadInput if they would not load."""
        kept = {key: value for key, value in self.overrides.items() if key not in clear}
        compile_rules(Bundle({**self.bundle.files, **files}, self.bundle.origins), kept, self.extensions)
        return Reload(dict(files), tuple(clear))

    def undoing(self, edit: Reload) -> list[Command]:
        """The commands that take back an edit which this editor made. A file that it added stays."""
        files = {path: self.bundle.files[path] for path in edit.files if path in self.bundle.files}
        values = {key: self.overrides[key] for key in edit.clear}
        return [Reload(files), setting(values)] if values else [Reload(files)]
