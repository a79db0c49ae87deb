"""Replays and the simulation together."""

from game.runner.replaying.recording import Recording

__all__ = ["Recording"]
