"""What rides along with every game."""

from typing import TYPE_CHECKING

from game.app.addon import Addon
from game.app.hints import Hints
from game.app.inspector import Inspector
from game.app.recorder import Recorder
from game.app.saved_run import RunKeeper, is_plain_run
from game.app.source import Live
from game.app.upgrades import UpgradeCards

if TYPE_CHECKING:
    from game.app.play import PlayScene


def addons_for(play: "PlayScene") -> list[Addon]:
    """`play.options.overlay` says whether the overlay starts open; `play.source.session` is None for a guest."""
    source, session = play.source, play.source.session
    by_hand = not source.driven and not play.options.closes
    addons: list[Addon] = [Hints(play.show, teaches=by_hand and not (session and session.game.setup.endless))]
    if session and session.game.frame.tick == 0:
        addons.append(Recorder(play.app, session, play.options.record))
    if not source.driven:
        addons.append(UpgradeCards(play.show, play.open_menu))
    if isinstance(source, Live) and source.solo and by_hand and is_plain_run(source.session.launch):
        addons.append(RunKeeper(play.app, source.session, play.chronicle))
    return [*addons, Inspector(play)]
