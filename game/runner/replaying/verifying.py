"""Whether today's code plays a replay as it was recorded. It starts from the setup, and trusts no keyframe."""

from game.ai.problems import BadInput, refuse
from game.ai.state import BadState
from game.content.plugins import BUILT_IN, Extensions
from game.replay import Replay
from game.runner.game import Game
from game.runner.replaying.differences import Difference
from game.runner.replaying.keyframes import game_from_keyframe
from game.runner.replaying.resimulation import cause_of, require_plugins
from game.runner.replaying.stretch import Stretch


def verify(replay: Replay, extensions: Extensions = BUILT_IN) -> Difference | None:
    """The first tick that differs, if any does. Raises BadInput if the replay is damaged, or cannot be simulated."""
    if replay.damage:
        raise refuse(f"cannot be verified: {replay.note}", str(replay.path))
    try:
        require_plugins(replay, extensions)
        stretch = Stretch(replay, Game(replay.bundle_at(0), replay.setup(), extensions))
        while stretch.reached < replay.last_tick and not stretch.obstacle:
            stretch.step()
            if not stretch.obstacle and (fault := _keyframe_fault(replay, stretch.game)):
                return Difference(stretch.reached, f"its keyframe: {fault}")
    except BadInput as error:
        raise refuse(f"cannot be verified: {cause_of(error, replay)}", str(replay.path)) from None
    if stretch.obstacle and not stretch.difference:
        raise refuse(f"cannot be verified: {stretch.obstacle}", str(replay.path))
    return stretch.difference


def _keyframe_fault(replay: Replay, game: Game) -> str | None:
    if game.frame.tick not in replay.keyframes:
        return None
    try:
        stored = game_from_keyframe(replay, game.frame.tick, game.extensions)
    except BadState as error:
        return str(error)
    return None if stored.hash() == game.hash() else "it is not the world that the input leads to"
