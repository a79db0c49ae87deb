"""The Sandbox: a game in which nobody can lose, with tools to stage a scene and the overlay open."""

from game.app.sandbox.scene import Harmless, SandboxScene, open_sandbox

__all__ = ["Harmless", "SandboxScene", "open_sandbox"]
