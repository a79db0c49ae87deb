"""A small shooter with Outflank's enemies. WASD moves, a click shoots, and Space prints what a zombie is up to."""

import random
from pathlib import Path

import pygame
from outflank_ai import EnemyAI, EnemyType, Walls

SIZE = (960, 640)
WALLS = [pygame.Rect(rect) for rect in ((470, 0, 20, 90), (470, 170, 20, 290), (470, 540, 20, 100), (170, 270, 90, 70))]


class Body(pygame.sprite.Sprite):
    """The game's own physics: a box that slides along walls."""

    def __init__(self, at: tuple[float, float], *groups: pygame.sprite.Group) -> None:
        super().__init__(*groups)
        self.rect = pygame.FRect(0, 0, 20, 20).move_to(center=at)
        self.health = 100

    def move(self, step: pygame.Vector2) -> None:
        for along_axis in ((step.x, 0), (0, step.y)):
            moved = self.rect.move(along_axis).clamp((0, 0, *SIZE))
            if moved.collidelist(WALLS) < 0:
                self.rect = moved


def bite(zombie: Body, player: Body) -> None:
    player.health -= 10


class Game:
    def __init__(self) -> None:
        self.player, self.zombies = Body((420, 130)), pygame.sprite.Group()
        self.ai = EnemyAI(
            Walls(WALLS, SIZE, tile=32),
            EnemyType(speed=150, radius=10, attack=bite),
            folder=Path(__file__).parent / "own_game_ai",  # Edit these files while it runs.
        )

    def update(self, seconds: float, walk: pygame.Vector2) -> None:
        if len(self.zombies) < 6:
            Body((random.uniform(700, 900), random.uniform(60, 220)), self.zombies)
        self.player.move(walk * 180 * seconds)
        self.ai.update(seconds, self.zombies, self.player)
        for zombie in self.zombies:
            zombie.move(pygame.Vector2(self.ai.velocity(zombie)) * seconds)

    def shoot(self, at: tuple[int, int]) -> None:
        self.ai.noise(self.player.rect.center, radius=900, by=self.player)
        for zombie in self.zombies:
            if zombie.rect.inflate(16, 16).collidepoint(at):
                zombie.health -= 50
                self.ai.hurt(zombie, zombie.health / 100, by=self.player)
                if zombie.health <= 0:
                    zombie.kill()

    def explain(self) -> None:
        zombie = self.zombies.sprites()[0]
        print(self.ai.why(zombie), self.ai.why_not(zombie, "attack"), sep="\n\n")

    def draw(self, screen: pygame.Surface, font: pygame.Font) -> None:
        screen.fill("#292a3d")
        for wall in WALLS:
            screen.fill("#7b869c", wall)
        for zombie in self.zombies:
            centre = pygame.Vector2(zombie.rect.center)
            pygame.draw.circle(screen, "white" if self.ai.is_winding_up(zombie) else "#ee6a4c", centre, 10)
            pygame.draw.line(screen, "white", centre, centre + pygame.Vector2(self.ai.facing(zombie)) * 16)
            screen.blit(font.render(self.ai.role(zombie) or self.ai.alert(zombie), True, "#a2988a"), centre - (24, 28))
        pygame.draw.circle(screen, "#86ebe6", self.player.rect.center, 10)
        screen.blit(font.render(f"health {self.player.health}", True, "white"), (8, 8))


def main() -> None:
    pygame.init()
    screen, font, clock, game = pygame.display.set_mode(SIZE), pygame.Font(None, 20), pygame.Clock(), Game()
    while game.player.health > 0:
        keys = pygame.key.get_pressed()
        walk = pygame.Vector2(keys[pygame.K_d] - keys[pygame.K_a], keys[pygame.K_s] - keys[pygame.K_w])
        game.update(clock.tick(144) / 1000, walk)
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                game.explain()
            if event.type == pygame.MOUSEBUTTONDOWN:
                game.shoot(event.pos)
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
