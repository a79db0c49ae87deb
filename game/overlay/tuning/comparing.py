"""A comparison of the unsaved changes, played in the background: which games it plays."""

import dataclasses
import tempfile
from pathlib import Path

from msgspec.structs import replace

from game.content.launch import Launch, WorldOptions, prepare
from game.overlay.tuning.scenes import save_scene
from game.overlay.tuning.tuner import Tuner
from game.records.bundle import Bundle
from game.runner.experiments.background import BackgroundComparison
from game.runner.experiments.comparison import with_bot_and_end
from game.runner.game import Game

SEEDS = 12
_SCENE_SECONDS = 30.0


class Comparing:
    def __init__(self) -> None:
        self.launch: Launch | None = None  # Of a live game.
        self.run: BackgroundComparison | None = None
        self.changes: list[str] = []  # Those that `run` compares, a line for each.
        self.games = ""  # What it plays, in words.
        self._compared: tuple[object, object] = (None, None)

    def is_outdated(self, game: Game) -> bool:
        """Whether something has been changed since it began."""
        return self._compared != (game.bundle.files, game.overrides)

    def start(self, game: Game, tuner: Tuner) -> None:
        """Raises BadInput."""
        self.close()
        world, name = self._world(game)
        originals = {file: data for file, data in tuner.drafts.originals.items() if data is not None}
        saved = {key: value for key, value in game.overrides.items() if key not in tuner.changes(game)} | tuner.kept
        sides = (game.bundle | Bundle(originals), saved), (game.bundle, dict(game.overrides))
        baseline, changed = (
            dataclasses.replace(world, bundle=bundle, setup=replace(world.setup, overrides=overrides))
            for bundle, overrides in sides
        )
        self.run = BackgroundComparison(baseline, changed, SEEDS)
        self.changes = tuner.unsaved(game)
        player = f"the {world.options.bot} bot" if world.options.bot else "its own players"
        self.games = f"{SEEDS} seeds of {name}, up to {world.seconds:g} s each, with {player}"
        self._compared = game.bundle.files, dict(game.overrides)

    def close(self) -> None:
        if self.run:
            self.run.cancel()
        self.run = None

    def _world(self, game: Game) -> tuple[Launch, str]:
        """The game from its start. One that cannot end, such as the Sandbox's, is taken as it now stands."""
        launch = self.launch
        if launch and launch.scenario:
            return with_bot_and_end(launch), "this scenario"
        if game.setup.endless:
            with tempfile.TemporaryDirectory() as folder:
                save_scene(path := Path(folder, "scene.toml"), game)
                scene = prepare(WorldOptions(path, seconds=_SCENE_SECONDS), game.extensions)
            return with_bot_and_end(scene), "this scene"
        setup = replace(game.setup, players=game.setup.players[:1])
        options = WorldOptions(run=setup.level is None, bot=launch.options.bot if launch else None)
        name = "this level" if setup.level else "a run"
        return with_bot_and_end(Launch(game.bundle, setup, game.extensions, options)), name
