"""Explores a window with no knowledge of its scenes: it tries every key and widget, with random input in between."""

import random

import pygame

from game.app.canvas import SMALLEST
from tests.app.window_driver import FRAME
from tests.view import driving

AWKWARD_SIZES = [(230, 500), (800, 40), (1, 1), (641, 900), (1500, 401), SMALLEST]
KEYS = [
    *map(ord, "abcdefghijklmnopqrstuvwxyz0123456789.,[]-= \t\r\b\x1b\x7f"),
    *range(pygame.K_F1, pygame.K_F12 + 1),
    *range(pygame.K_HOME, pygame.K_UP + 1),
]
MODS = [0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LGUI]
KEYS_IN_A_MENU = 12
SLIDER_SHARE = 0.1  # Every button is clicked, but the many sliders and fields are all alike.
FIDGET_SHARE = 0.12
TEXTS = ["7", "-1", "1e999", "nan", "é ц 漢", "../x", " "]


class Monkey:
    def __init__(self, app, seed):
        self.app = app
        self.random = random.Random(seed)
        self.explored = set()  # Types of scene.
        self.clicked = set()  # Ids of widgets.

    def explore(self, open_scene):
        """`open_scene` is called again whenever the scene has closed. Scenes that it leads to are explored in turn."""
        open_scene()
        scene = self.app.scenes[-1]
        self._work_through(scene, open_scene)
        if self.app.scenes:
            self.app.remove(self.app.scenes[0])

    def _work_through(self, scene, reopen):
        kind = type(scene)
        self.explored.add(kind)

        def come_back():
            nonlocal scene
            if scene not in self.app.scenes:
                reopen()
                scene = next((each for each in reversed(self.app.scenes) if type(each) is kind), None)
            if scene and not scene.on_top:
                self.app.remove(self.app.scenes[self.app.scenes.index(scene) + 1])
                self._draw()
            return scene is not None

        for size in AWKWARD_SIZES:
            self._resize(size)
        for move in self._moves(scene):
            if not come_back():
                return
            before = list(self.app.scenes)
            move()
            opened = self.app.scenes[-1] if self.app.scenes else scene
            if opened not in before and type(opened) not in self.explored:
                self._work_through(opened, lambda move=move: come_back() and move())
            if not come_back():
                return

    def _moves(self, scene):
        yield from self._clicks()
        for key in self.random.sample(KEYS, len(KEYS) if scene.opaque else KEYS_IN_A_MENU):
            yield lambda key=key: self._tap(key)
            yield from self._clicks()
            if self.random.random() < FIDGET_SHARE:
                yield self._fidget

    def _clicks(self):
        """The newest widgets come first, so that a tab is worked through before the next one hides it."""
        waiting = []
        while True:
            showing = self._showing()
            waiting += [id for id in showing if id not in waiting]
            id = next((id for id in reversed(waiting) if id in showing and id not in self.clicked), None)
            if id is None:
                return
            self.clicked.add(id)
            if showing[id].role != "button" and self.random.random() > SLIDER_SHARE:
                continue
            yield lambda id=id: self._click(id)
            if self.random.random() < FIDGET_SHARE:
                yield self._fidget

    def _showing(self):
        router = self.app.ui._router
        regions = {id: router.regions[id] for id in router.reachable()}
        return {id: region for id, region in regions.items() if region.shown and region.role != "surface"}

    def _click(self, id):
        if region := self._showing().get(id):
            self._post(driving.click(region.shown.center))
            self._draw()
            self._draw()  # A widget acts as it is drawn, and what it did shows a frame later.

    def _tap(self, key):
        self.app.ui.set_focus(None)
        self._post(driving.tap(key))
        self._draw()

    def _fidget(self):
        pick = self.random.choice
        width, height = pygame.display.get_window_size()
        here, there = [(self.random.randint(-5, width + 5), self.random.randint(-5, height + 5)) for _ in range(2)]
        button = pick([1, 1, 2, 3])
        self._post(driving.typing(pick(TEXTS)) + driving.tap(pick(KEYS), pick(MODS)))
        self._post(driving.move(here) + driving.press(here, button) + driving.move(there))
        self._post(driving.wheel(pick([-9, -1, 1, 9])))
        self._resize(pick([*AWKWARD_SIZES[:3], (self.random.randint(1, 900), self.random.randint(1, 600))]))
        self._post(driving.release(there, button))
        self._resize(SMALLEST)

    def _resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self._draw()

    def _post(self, events):
        for event in events:
            pygame.event.post(event)

    def _draw(self):
        self.app.frame(FRAME)
