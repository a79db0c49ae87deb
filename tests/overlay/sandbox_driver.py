"""Works the Sandbox with posted events."""

import pygame

from game.app.sandbox import Harmless, SandboxScene
from game.content.launch import ARENA, WorldOptions, prepare
from game.records.trace import trace_line
from tests.app.window_driver import Driver
from tests.view import driving

INVERT = "queries.surround.angle.invert"
PREFERRED = "queries.surround.distance.preferred"


class Sandbox(Driver):
    def __init__(self, size, **world):
        super().__init__(size)
        self.app.push(SandboxScene(self.app, Harmless(prepare(WorldOptions(built_in=ARENA, **world)))))
        self.send()

    @property
    def overlay(self):
        return self.play.inspector.overlay

    @property
    def seen(self):
        return self.overlay.probe.seen

    @property
    def ids(self):
        return self.app.ui.ids

    @property
    def tree(self):
        return self.overlay._last[2].tree

    def node(self, **fields):
        """The index of the first node on show that has these fields."""
        return next(n.index for n in self.tree.view.nodes if all(getattr(n, k) == v for k, v in fields.items()))

    def pick(self, index):
        """Select a node, wherever it is."""
        self.overlay.choices.node = index
        return self.send()

    def fill(self, id, text):
        """Type over what a field holds."""
        self.click(id).command(pygame.K_a)
        return self.send(driving.typing(text) or driving.tap(pygame.K_DELETE), driving.tap(pygame.K_RETURN)).send()

    def from_palette(self, button, name):
        return self.click(button).send(driving.typing(name), driving.tap(pygame.K_RETURN)).send()

    def enemies(self, kind=None):
        enemies = trace_line(self.play.show.frame)["enemies"]
        return [enemy for enemy in enemies if enemy["health"] > 0 and kind in (None, enemy["kind"])]

    def pixel(self, at):
        return self.play.show.camera.to_screen(at)

    def click_world(self, at):
        return self.send(driving.click(self.pixel(at)))

    def drag(self, *pixels):
        self.send(driving.move(pixels[0]), driving.press(pixels[0]))
        for pixel in pixels[1:]:
            self.send(driving.move(pixel))
        return self.send(driving.release(pixels[-1]))

    def along(self, key, share):
        track = self.app.ui.rect_of(f"{key}.track")
        return track.x + round(share * (track.width - 1)), track.centery

    def type_into(self, key, text):
        return self.click(f"{key}.number").send(driving.typing(text), driving.tap(pygame.K_RETURN))

    def command(self, key, mod=0):
        return self.send(driving.tap(key, pygame.KMOD_LCTRL | mod))

    def pause(self):
        return self.tap(pygame.K_p)

    def settle(self, frames=12):
        """Give the tipping marks time."""
        for _ in range(frames // 2):
            self.send()
        return self

    def let_files_load(self):
        """Less than the second that a reload may take."""
        return self.wait(0.7)
