"""Noticing that a rule file or a map has been saved, and reading it again."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.ai.problems import Problem, refuse
from game.content import disk
from game.content.compiler import compile_rules
from game.content.launch import Launch
from game.content.plugins import Extensions
from game.content.tiled import gather_level, load_level
from game.content.values.knobs import knob_values
from game.content.values.overrides import PLAYER_FILE, BadOverride
from game.content.values.saved import VALUES_FILE, own_files, tuning_folder, with_saved_values
from game.records.bundle import RULE_FOLDERS, Bundle
from game.records.level import Level

LOOK_EVERY = 0.2  # Seconds.


def is_rule_file(key: str) -> bool:
    return key == PLAYER_FILE or key.partition("/")[0] in RULE_FOLDERS


class Watch:
    """Looks at some files' sizes and times. A change counts once they have stood still from one look to the next."""

    def __init__(self, paths: Callable[[], Iterable[str]]) -> None:
        self._paths = paths
        self._told = self._seen = self._stamps()
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """`seconds` have passed since the last call."""
        self._waited += seconds
        if self._waited < LOOK_EVERY:
            return False
        self._waited, before, self._seen = 0.0, self._seen, self._stamps()
        if self._seen != before or self._seen == self._told:
            return False
        self._told = self._seen
        return True

    def _stamps(self) -> dict[str, tuple[int, ...]]:
        stamps: dict[str, tuple[int, ...]] = {}
        for path in self._paths():
            with suppress(OSError):
                status = os.stat(path)  # noqa: PTH116 - a Path for each would double the cost.
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps


class RuleFiles:
    """The kinds, trees and queries in every folder that a launch read, in the same order."""

    def __init__(self, launch: Launch) -> None:
        options, scenario = launch.options, launch.scenario
        self.folders = [disk.DATA_ROOT / "assets", *([tuning_folder()] if options.tuning else []), *options.assets]
        self._extensions = launch.extensions
        if scenario and scenario.entries.assets:
            place = len(self.folders) - (len(options.assets) if scenario.entries.state else 0)  # As in `prepare`.
            self.folders.insert(place, scenario.path.parent / scenario.entries.assets.replace("\\", "/"))
        self.watch = Watch(self._paths)

    def read(self) -> Bundle:
        """Everything in the folders, with the saved values. Raises BadInput."""
        found = Bundle()
        for folder in filter(Path.is_dir, self.folders):
            if folder == tuning_folder():
                found, _ = with_saved_values(found | own_files(), self._extensions)
            else:
                found |= disk.read_assets(folder)
        return found

    def newer_than(self, bundle: Bundle) -> Bundle:
        """The files that differ from a Bundle's. Raises BadInput."""
        found = self.read()
        files = {
            key: data
            for key, data in found.files.items()
            if (is_rule_file(key) or key.startswith("sounds/")) and bundle.files.get(key) != data
        }
        for key, data in files.items():
            if not data.strip():  # Valid TOML, but far more likely to be a save that is under way.
                raise refuse("the file is empty", found.shown(key))
        return Bundle(files, {key: found.origins[key] for key in files})

    def _paths(self) -> Iterator[str]:
        for folder in self.folders:
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.casefold() in (PLAYER_FILE, VALUES_FILE):
                        yield entry.path
                    elif entry.name.casefold() in RULE_FOLDERS:
                        for parent, _, names in os.walk(entry.path):
                            yield from (f"{parent}{os.sep}{name}" for name in names if not name.startswith("."))


def outdated_keys(bundle: Bundle, newer: Bundle, overrides: Mapping[str, Any], extensions: Extensions) -> list[str]:
    """The overrides that give way to newer files: their values were edited there, or they no longer fit.

    Raises BadInput if the files do not load.
    """
    after = knob_values(compile_rules(bundle | newer, {}, extensions), extensions)
    before = knob_values(compile_rules(bundle, {}, extensions), extensions)
    kept = {key: value for key, value in overrides.items() if before.get(key) == after.get(key)}
    while True:
        try:
            compile_rules(bundle | newer, kept, extensions)
        except BadOverride as error:
            del kept[error.key]
        else:
            return [key for key in overrides if key not in kept]


class MapFiles:
    """The Tiled map of a launch, with its tilesets, templates and images. A run or a drawn map has none."""

    def __init__(self, launch: Launch) -> None:
        self._launch, self._path = launch, launch.options.level and disk.level_path(launch.options.level)
        scenario, origins = launch.scenario, launch.bundle.origins
        if scenario and scenario.entries.level:
            self._path = scenario.beside("level", scenario.entries.level)
        if self._path:
            self._origins = {key: path for key, path in origins.items() if key.startswith("maps/")}
        elif scenario or launch.options.run:
            self._origins = {}
        else:
            wanted = (launch.options.built_in, "levels/tiles/")
            self._origins = {key: path for key, path in origins.items() if key.startswith(wanted)}
        self.watch = Watch(lambda: self._origins.values())

    def read(self, bundle: Bundle, kinds: Iterable[str]) -> tuple[Bundle, Level, list[Problem]]:
        """The files, the level and its warnings. Raises BadInput."""
        if self._path:
            files, key = gather_level(self._path)
            self._origins = dict(files.origins)
        else:
            files = Bundle({key: disk.read_file(Path(path)) for key, path in self._origins.items()}, self._origins)
            key = self._launch.options.built_in
        level, warnings = load_level(bundle | files, key, list(kinds))
        return files, self._launch.scenario.dressed(level) if self._launch.scenario else level, warnings
