"""Files that have been edited in the game, and are not saved yet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from game.records.bundle import Bundle


@dataclass
class Drafts:
    # Each edited file as it was before its first edit, or when it was last saved. None for one made in the game.
    originals: dict[str, bytes | None] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # From a new file to the kind that it was copied from.
    # New files whose making was undone. A game never drops a file, since an enemy may be running it.
    withdrawn: set[str] = field(default_factory=set)

    def note(self, bundle: Bundle, files: Collection[str]) -> None:
        """Before these files of a Bundle are replaced."""
        for file in files:
            self.originals.setdefault(file, bundle.files.get(file))

    def unsaved(self, bundle: Bundle) -> list[str]:
        edited = (file for file, original in self.originals.items() if bundle.files.get(file, original) != original)
        return [file for file in edited if file not in self.withdrawn]

    def settle(self, files: Mapping[str, bytes]) -> None:
        """These files are on disk now."""
        for file, data in files.items():
            self.originals[file] = data
            self.sources.pop(file, None)
            self.withdrawn.discard(file)

    def without_withdrawn(self, bundle: Bundle) -> Bundle:
        return Bundle({file: data for file, data in bundle.files.items() if file not in self.withdrawn}, bundle.origins)
