"""The sliders of a replay. A replay is someone else's data, so only values leave it, and only for the user's files."""

from collections.abc import Callable

from game.ai.problems import BadInput, refuse
from game.content.disk import builtin_bundle
from game.content.values.saving import check_draft, draft_values, write_files
from game.content.values.tree_values import check_same_nodes
from game.content.values.watching import RuleFiles
from game.overlay.tuning.tuner import Tuner, Values
from game.records.commands import Command
from game.runner.game import Game


class ReplayTuner(Tuner):
    def __init__(self, send: Callable[[Command], object], files: RuleFiles, on_save: Callable[[], object]) -> None:
        super().__init__(send)
        self._files, self._on_save = files, on_save
        self._written: Values = {}

    def start_from(self, recorded: Values) -> None:
        """What the replay itself had set is not the user's change."""
        self.kept = recorded | self._written

    def save(self, game: Game) -> list[str]:
        own, changes = builtin_bundle() | self._files.read(), self.changes(game)
        try:
            check_same_nodes(game.bundle, own, changes)
            draft = draft_values(own, changes, game.extensions)
            check_draft(own, {}, draft, game.extensions)
        except BadInput as error:
            raise refuse(f"Your own files cannot take these values: {error}") from None
        write_files(draft.files)
        self._written |= changes
        self.kept |= changes
        self._on_save()
        return list(dict.fromkeys(draft.files.origins.values()))

    def save_query_as(self, game: Game, query: str, new_name: str, kind: str) -> str:
        raise refuse("a replay's files are never copied into yours. Save the values, or use the Sandbox")
