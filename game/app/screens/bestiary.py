"""The bestiary: a page for each kind and each tactic. What has not been met yet shows only that it exists."""

import pygame

from game.app.screens.menus import MenuScene, split
from game.app.screens.portrait import draw_portrait
from game.app.storage.met import Met, Pattern, met_file
from game.app.window import App
from game.content.bestiary import figures_of, read_lore
from game.records.bundle import Bundle
from game.records.snapshot import Look
from game.sim.rules import Rules
from game.view.art.sprites import Sprites
from game.view.widgets import Column, Ui, button, heading, modal, paragraph, scroll_area, theme
from game.view.widgets.buttons import clicks
from game.view.world.callouts import bubble_picture

_UNKNOWN = "? ? ?"
_PORTRAIT = 124


class BestiaryScene(MenuScene):
    """`rules` say what there is still to meet. A guest has none."""

    def __init__(self, app: App, bundle: Bundle, rules: Rules | None) -> None:
        super().__init__(app)
        self.met = met_file(app.report).load() or Met()
        self._lore, self._sprites = read_lore(bundle)[0], Sprites(bundle)
        self._kinds = rules.kinds if rules else {}
        by_depth = sorted(self._kinds.values(), key=lambda kind: (kind.spawn.boss, min(kind.spawn.floors, default=0)))
        self.entries = {
            "kinds": list(dict.fromkeys([*(kind.name for kind in by_depth), *self.met.kinds])),
            "tactics": list(self._lore.tactics | self.met.tactics),
        }
        self.entries["kinds"].sort(key=lambda name: name not in self.met.kinds)
        self._open = "kinds", next(iter(self.entries["kinds"]), "")

    def patterns_of(self, kind: str) -> dict[str, Pattern | None]:
        """None stands for one that has not been met. Today's files win over the words that were kept."""
        met = self.met.kinds[kind].patterns
        if kind not in self._kinds:
            return dict(met)
        return {
            name: Pattern(self._lore.pattern(kind, name, action), figures_of(action)) if name in met else None
            for name, action in self._kinds[kind].actions.items()
        }

    def draw_menu(self, ui: Ui) -> None:
        ui.navigate()
        inside, escaped = modal(ui, "bestiary", 1040, 620)
        column = Column(ui, inside.inflate(-ui.px(24), -ui.px(16)))
        ui.text("Bestiary", column.row(38), theme.BRIGHT, theme.TITLE)
        kinds, rest = split(ui, column.row(500), 170, 14)
        tactics, page = split(ui, rest, 190, 28)
        self._draw_list(ui, kinds, "kinds")
        self._draw_list(ui, tactics, "tactics")
        with scroll_area(ui, "bestiary.page", page) as room:
            section, name = self._open
            if name not in getattr(self.met, section):
                self._draw_unknown(ui, room, name if section == "kinds" else "")
            else:
                (self._draw_kind if section == "kinds" else self._draw_tactic)(ui, room, name)
        if button(ui, "bestiary.Back", column.cells((5, 1), 32)[1], "Back", primary=True) or escaped:
            self.dismiss()

    def _draw_list(self, ui: Ui, area: pygame.Rect, section: str) -> None:
        names, met, top = self.entries[section], getattr(self.met, section), Column(ui, area)
        heading(ui, top.row(20), f"{section}  {len(met)} of {len(names)}")
        with scroll_area(ui, f"bestiary.{section}", top.rest()) as column:
            for name in names:
                id, row = f"bestiary.{section}.{name}", column.row(32)
                if clicks(ui, ui.claim(id, row, "button")) or ui.focus == id:
                    self._open = section, name
                if is_open := self._open == (section, name):
                    ui.box(row, (*theme.ACCENT_DARK, 150), theme.ACCENT, 6)
                colour = theme.FAINT if name not in met else theme.BRIGHT if is_open else theme.TEXT
                words = self._title(section, name) if name in met else _UNKNOWN
                ui.text(words, row.inflate(-ui.px(20), 0), colour, theme.LARGE)

    def _title(self, section: str, name: str) -> str:
        return (self._lore.tactic(name).title if section == "tactics" else "") or _as_words(name)

    def _draw_unknown(self, ui: Ui, column: Column, kind: str) -> None:
        if rules := self._kinds.get(kind):
            picture, beside = split(ui, column.row(_PORTRAIT), _PORTRAIT, 18)
            look = Look(rules.look.sprite or kind, rules.look.colour, rules.body.radius, ())
            draw_portrait(ui, self._sprites.creature(look), picture, in_shadow=True)
            column = Column(ui, beside)
        ui.text(_UNKNOWN, column.row(32), theme.FAINT, theme.TITLE)
        paragraph(ui, column, "You have not met this yet.", theme.MUTED, theme.LARGE)

    def _draw_kind(self, ui: Ui, column: Column, name: str) -> None:
        met, patterns = self.met.kinds[name], self.patterns_of(name)
        picture, beside = split(ui, column.row(_PORTRAIT), _PORTRAIT, 18)
        draw_portrait(ui, self._sprites.creature(Look(met.sprite, met.colour, met.radius, ())), picture)
        words = Column(ui, beside)
        ui.text(_as_words(name), words.row(32), theme.GOLD, theme.TITLE)
        with ui.clipped(beside):
            about = self._kinds[name].look.about if name in self._kinds else met.about
            paragraph(ui, words, about, theme.TEXT, theme.LARGE)
        column.skip(6)
        heading(ui, column.row(20), f"Patterns  {sum(map(bool, patterns.values()))} of {len(patterns)}")
        for action, pattern in patterns.items():
            row = column.row(22)
            ui.text(_as_words(action) if pattern else _UNKNOWN, row, theme.GOLD if pattern else theme.FAINT, 20)
            if pattern:
                ui.text(pattern.figures, row, theme.ORANGE, align="right")
                paragraph(ui, column, pattern.text, theme.TEXT, theme.LARGE if len(patterns) <= 3 else theme.BODY)
            column.skip(3)

    def _draw_tactic(self, ui: Ui, column: Column, name: str) -> None:
        tactic, said = self._lore.tactic(name), self.met.tactics[name]
        ui.text(self._title("tactics", name), column.row(34), theme.GOLD, theme.TITLE)
        if said:
            ui.surface.blit(bubble_picture(said, ui.scale), column.row(42))
        for title, words in (("What they do", tactic.text), ("What you can do", tactic.counter)):
            if words:
                column.skip(10)
                heading(ui, column.row(20), title)
                paragraph(ui, column, words, theme.TEXT, theme.LARGE)


def _as_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
