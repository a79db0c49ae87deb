"""The ring round a ward: where to stand, and how near it is to breaking."""

import math

import pygame

from game.view.world.moment import Moment

WARD_COLOUR = (255, 199, 72)
_WAITING = (184, 80, 30)
_STUDS = 24


def draw_ward_rings(surface: pygame.Surface, moment: Moment) -> None:
    for ward in moment.props:
        if ward.type != "ward" or ward.state == "dead":
            continue
        for stud in range(_STUDS):
            angle = math.tau * stud / _STUDS
            x, y = moment.to_screen(
                (ward.at[0] + ward.radius * math.sin(angle), ward.at[1] - ward.radius * math.cos(angle))
            )
            is_done = stud < (1 - ward.health) * _STUDS
            side = moment.dot * (4 if is_done else 2)
            colour = (255, 242, 176) if is_done else WARD_COLOUR if (stud - int(moment.seconds * 6)) % 3 else _WAITING
            pygame.draw.rect(surface, colour, (x - side // 2, y - side // 2, side, side))
