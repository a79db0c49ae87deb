"""Works an App frame by frame, with posted events and a fixed frame time."""

import pygame

from game.app.playing.scene import PlayOptions, PlayScene
from game.app.playing.source import Live
from game.app.screens.title import TitleScene
from game.app.window import App
from game.content.disk import builtin_bundle
from game.content.launch import WorldOptions, prepare
from game.records.commands import Hurt
from tests.staging import onto_open_stairs
from tests.view import driving

FRAME = 1 / 60


class Driver:
    def __init__(self, size=(640, 400)):
        self.app = App(builtin_bundle(), size)
        pygame.event.clear()

    @property
    def top(self):
        return self.app.scenes[-1]

    @property
    def play(self):
        return next(scene for scene in reversed(self.app.scenes) if isinstance(scene, PlayScene))

    @property
    def game(self):
        return self.play.source.session.game

    @property
    def me(self):
        return self.game.frame.snapshot.players[0]

    @property
    def toasts(self):
        return " ".join(self.app.toasts.showing)

    def title(self):
        self.app.push(TitleScene(self.app))
        return self.send()

    def start(self, options=None, **world):
        self.app.push(PlayScene(self.app, Live(prepare(WorldOptions(**world))), options or PlayOptions()))
        return self.send()

    def send(self, *batches):
        """Post events, and run the two frames that it takes for a widget to act and for its result to be drawn."""
        for batch in batches:
            for event in batch:
                pygame.event.post(event)
        for _ in range(2):
            self.app.frame(FRAME)
        return self

    def tap(self, *keys):
        for key in keys:
            self.send(driving.tap(key))
        return self

    def click(self, id):
        return self.send(driving.click(self.app.ui.rect_of(id).center))

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            self.app.frame(FRAME, draw=False)
        return self.send()

    def reach_stairs(self):
        for command in onto_open_stairs(self.game, self.me.name):
            self.game.apply(command)
        return self.send()

    def die(self):
        self.game.apply(Hurt(self.me.name, 1.0))
        return self.wait(1.3)

    def close(self):
        if self.app.scenes:
            self.app.remove(self.app.scenes[0])
