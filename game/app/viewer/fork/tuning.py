"""The sliders of a replay. A replay is someone else's data, so only the user's own changes leave it."""

from collections.abc import Callable

from game.ai.problems import BadInput, refuse
from game.content.compiler import tree_file_of
from game.content.disk import builtin_bundle
from game.content.values.saving import beside_kind, check_draft, draft_values, write_files
from game.content.values.tree_values import check_same_nodes
from game.content.values.watching import RuleFiles
from game.overlay.tuning.tuner import Tuner, Values
from game.records.bundle import Bundle
from game.records.commands import Command
from game.runner.game import Game


class ReplayTuner(Tuner):
    def __init__(self, send: Callable[[Command], object], files: RuleFiles, on_save: Callable[[], object]) -> None:
        super().__init__(send)
        self._files, self._on_save = files, on_save
        self._written: Values = {}
        self._stored: dict[str, tuple[bytes, bytes]] = {}  # A file of the fork, and what it became on being saved.

    def start_from(self, recorded: Values) -> None:
        """What the replay itself had set is not the user's change."""
        self.kept = recorded | self._written

    def save(self, game: Game) -> list[str]:
        own, changes = builtin_bundle() | self._files.read(), self.changes(game)
        unsaved = self._files_to_save(game)
        try:
            own |= self._edited_files(game, own, unsaved)
            check_same_nodes(game.bundle, own, changes)
            draft = draft_values(own, changes, game.extensions, unsaved)
            check_draft(own, {}, draft, game.extensions)
        except BadInput as error:
            raise refuse(f"Your own files cannot take these changes: {error}") from None
        write_files(draft.files)
        self.drafts.settle({file: game.bundle.files[file] for file in unsaved})
        self._stored |= {file: (game.bundle.files[file], data) for file, data in draft.files.files.items()}
        self._written |= changes
        self.kept |= changes
        self._on_save()
        return list(dict.fromkeys(draft.files.origins.values()))

    def save_query_as(self, game: Game, query: str, new_name: str, kind: str) -> str:
        raise refuse("a replay's files are never copied into yours. Save the values, or use the Sandbox")

    def _edited_files(self, game: Game, own: Bundle, unsaved: list[str]) -> Bundle:
        """An edit is saved only where it began from a file that the user has too."""
        origins = dict(own.origins)
        for file in unsaved:
            original = self.drafts.originals[file]
            if kind := self.drafts.sources.get(file):
                tree = tree_file_of(game.bundle, kind, game.overrides, game.extensions)
                for source in (f"enemies/{kind}.toml", tree):
                    self._check_own(own, source, self.drafts.originals.get(source, game.bundle.files[source]))
                origins[file] = str(beside_kind(own, kind, file))
            self._check_own(own, file, original)
        return Bundle({file: game.bundle.files[file] for file in unsaved}, origins)

    def _check_own(self, own: Bundle, file: str, original: bytes | None) -> None:
        held = own.files.get(file)
        if held != original and self._stored.get(file) != (original, held):
            raise refuse("the replay has another version of it. Save the fork to keep your edit", own.shown(file))
