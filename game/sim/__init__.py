"""This game's world and its step: sense, think, act. Only `game.runner` drives it."""
