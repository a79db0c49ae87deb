"""The player's abilities, weapons and upgrades: the sections of `assets/player.toml`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import field

from game.ai.params import Params, Spec, describe


def _speed(of: str) -> Spec:
    return Spec(f"Speed when {of}.", 0.1, 14, "tiles/s")


def _noise(of: str) -> Spec:
    return Spec(f"How far the noise of {of} carries.", 0, 60, "tiles")


class Abilities(Params):
    """What every player can do."""

    health: Annotated[float, Spec("Hit points.", 1, 10_000)] = 100.0
    sneak: Annotated[float, _speed("sneaking")] = 2.0
    walk: Annotated[float, _speed("walking")] = 3.6
    run: Annotated[float, _speed("running")] = 5.6
    dodge: Annotated[float, _speed("dodging")] = 8.0
    dodge_time: Annotated[float, Spec("A dodge's length. The first half is invulnerable.", 0.1, 2, "s")] = 0.4
    dodge_rest: Annotated[float, Spec("From the end of one dodge to the next.", 0, 5, "s")] = 0.5
    stamina: Annotated[float, Spec("How long a run can last.", 0.5, 3600, "s")] = 5.0
    stamina_rest: Annotated[float, Spec("How long all of it takes to come back.", 0.1, 60, "s")] = 4.0
    run_stray: Annotated[float, Spec("The most that a shot strays, at a run or when winded.", 0, 90, "degrees")] = 30.0
    wading: Annotated[float, Spec("The share of their speed that players and enemies keep in water.", 0.1, 1)] = 0.6
    loud_noise: Annotated[float, _noise("any step on loud floor")] = 7.0
    walk_noise: Annotated[float, _noise("walking")] = 2.0
    run_noise: Annotated[float, _noise("running")] = 8.0
    bump_noise: Annotated[float, _noise("bumping into something")] = 5.0
    strike_damage: Annotated[float, Spec("Of the knife, from the front.", 0, 1000)] = 12.0
    backstab_damage: Annotated[float, Spec("Of the knife, from behind.", 0, 1000)] = 80.0
    strike_reach: Annotated[float, Spec("From the player's centre to the enemy's edge.", 0.3, 4, "tiles")] = 1.2
    strike_noise: Annotated[float, _noise("a strike from the front")] = 4.0
    decoys: Annotated[int, Spec("Decoys at the start.", 0, 99)] = 3
    most_decoys: Annotated[int, Spec("No more are picked up.", 0, 99)] = 6
    decoy_range: Annotated[float, Spec("The longest throw.", 1, 30, "tiles")] = 9.0
    decoy_noise: Annotated[float, _noise("a decoy")] = 9.0
    health_pickup: Annotated[float, Spec("The share of health that a pickup restores.", 0, 1)] = 0.3
    floor_rest: Annotated[float, Spec("The share of health restored between floors.", 0, 1)] = 0.2
    cleared_rest: Annotated[float, Spec("A further share, if no enemy was left alive.", 0, 1)] = 0.25
    ward_time: Annotated[float, Spec("How long it takes to break a ward.", 0.1, 60, "s")] = 3.0
    hurried_ward_time: Annotated[float, Spec("The same, for one who is hunted or out of breath.", 0.1, 60, "s")] = 12.0
    ward_alarm: Annotated[float, Spec("How far the ward then calls enemies from.", 0, 100, "tiles")] = 20.0
    revive_time: Annotated[float, Spec("How long it takes to revive a friend.", 0.1, 20, "s")] = 2.0


class Weapon(Params):
    """A gun. One with no `ammo` is endless, and every player starts with it."""

    damage: Annotated[float, Spec("Hit points for each shot that hits.", 0, 1000)] = 10.0
    interval: Annotated[float, Spec("Between two pulls of the trigger.", 0.05, 5, "s")] = 0.3
    speed: Annotated[float, Spec("Of a shot.", 1, 60, "tiles/s")] = 30.0
    range: Annotated[float, Spec("How far a shot flies.", 1, 100, "tiles")] = 40.0
    count: Annotated[int, Spec("Shots in one fan.", 1, 32)] = 1
    spread: Annotated[float, Spec("The angle between neighbouring shots.", 0, 90, "degrees")] = 0.0
    pierce: Annotated[int, Spec("Enemies that a shot passes through.", 0, 10)] = 0
    noise: Annotated[float, _noise("firing")] = 12.0
    impact_noise: Annotated[float, _noise("a miss")] = 5.0
    flash: Annotated[bool, Spec("Firing lights the player up for a moment.")] = True
    ammo: Annotated[int | None, Spec("Rounds when it is found. An ammo pickup adds half as many.", 1, 999)] = None
    most_ammo: Annotated[int | None, Spec("No more is picked up. By default, twice `ammo`.", 1, 9999)] = None
    sprite: Annotated[str, Spec("The shot's sheet in `sprites/`.")] = "bullet"
    sound: Annotated[str, Spec("Played on firing; by default the weapon's name.")] = ""

    def capacity(self, perks: "Perks") -> int:
        """-1 if it is endless."""
        return -1 if self.ammo is None else int((self.most_ammo or 2 * self.ammo) * perks.ammo)


class SentryStats(Params):
    """The turret that a player can carry and put down. It fires at the nearest enemy that it has a line to."""

    health: Annotated[float, Spec("Hit points.", 1, 10_000)] = 60.0
    damage: Annotated[float, Spec("Hit points for each shot that hits.", 0, 1000)] = 5.0
    interval: Annotated[float, Spec("Between two shots.", 0.05, 5, "s")] = 0.4
    range: Annotated[float, Spec("How far off it picks a target.", 1, 40, "tiles")] = 7.0
    turn: Annotated[float, Spec("Turning speed.", 10, 3600, "degrees/s")] = 300.0
    unfold: Annotated[float, Spec("From being put down until it can fire.", 0, 10, "s")] = 0.6
    noise: Annotated[float, _noise("firing")] = 8.0
    most: Annotated[int, Spec("How many a player can carry.", 0, 99)] = 2


def _times(what: str) -> Spec:
    return Spec(f"Multiplies {what}.", 0, 10)


class Perks(Params):
    """What upgrades change. Fields that default to 1 multiply, and those that default to 0 add up."""

    step_noise: Annotated[float, _times("the noise of steps and bumps")] = 1.0
    shot_noise: Annotated[float, _times("the noise of firing")] = 1.0
    light: Annotated[float, _times("how lit the player is")] = 1.0
    still: Annotated[float, _times("how fast a player who stands still is noticed")] = 1.0
    sneak_speed: Annotated[float, _times("sneaking speed")] = 1.0
    dodge_rest: Annotated[float, _times("the rest between dodges")] = 1.0
    damage_taken: Annotated[float, _times("damage taken")] = 1.0
    ambush: Annotated[float, _times("damage to enemies that are not in combat")] = 1.0
    interval: Annotated[float, _times("the time between shots")] = 1.0
    damage: Annotated[float, _times("all damage dealt")] = 1.0
    dark_damage: Annotated[float, _times("damage dealt from the dark")] = 1.0
    busy_damage: Annotated[float, _times("damage to enemies that are stunned, searching or fighting another")] = 1.0
    stamina: Annotated[float, Spec("Multiplies how long a run can last.", 0.1, 10)] = 1.0
    stray: Annotated[float, _times("how far shots stray at a run")] = 1.0
    ammo: Annotated[float, _times("the ammunition that is found, and that can be carried")] = 1.0
    reach: Annotated[float, _times("the reach of the knife and of a throw")] = 1.0
    decoy_noise: Annotated[float, _times("the noise of a decoy")] = 1.0
    ward_speed: Annotated[float, Spec("Multiplies how fast a ward breaks.", 0.1, 10)] = 1.0
    kill_heal: Annotated[float, Spec("The share of health gained by any kill.", 0, 1)] = 0.0
    kill_decoys: Annotated[float, Spec("Decoys gained by killing an enemy that is not in combat.", 0, 10)] = 0.0
    pierce: Annotated[float, Spec("More enemies that a shot passes through.", 0, 10)] = 0.0
    backstab_heal: Annotated[float, Spec("The share of health gained by a kill from behind.", 0, 1)] = 0.0
    decoys: Annotated[float, Spec("Decoys gained on each floor.", 0, 10)] = 0.0
    decoy_stun: Annotated[float, Spec("How long a decoy stuns enemies beside it.", 0, 10, "s")] = 0.0
    misdirect: Annotated[float, Spec("Above 0, a hit does not tell the enemy who fired.", 0, 1)] = 0.0


class Upgrade(Perks):
    """One of the choices between floors."""

    title: Annotated[str, Spec("Its name on screen.")]
    text: Annotated[str, Spec("What it does, in a sentence.")]
    build: Annotated[str, Spec("The build that it counts towards.")] = ""


class Build(Perks):
    """A bonus for owning enough upgrades of one build."""

    title: Annotated[str, Spec("Its name on screen.")]
    text: Annotated[str, Spec("What it does, in a sentence.")]
    needs: Annotated[int, Spec("Upgrades that complete it.", 1, 20)] = 3


class Gear(Params):
    body: Abilities = Abilities()
    sentry: SentryStats = SentryStats()
    weapons: dict[str, Weapon]
    upgrades: dict[str, Upgrade] = field(default_factory=dict)
    builds: dict[str, Build] = field(default_factory=dict)

    def build_counts(self, names: Iterable[str]) -> Counter[str]:
        return Counter(
            self.upgrades[name].build for name in names if name in self.upgrades and self.upgrades[name].build
        )

    def completed(self, names: Iterable[str]) -> list[str]:
        counts = self.build_counts(names)
        return [name for name, build in self.builds.items() if counts[name] >= build.needs]

    def perks(self, names: Sequence[str]) -> Perks:
        owned: list[Perks] = [self.upgrades[name] for name in names if name in self.upgrades]
        owned += (self.builds[name] for name in self.completed(names))
        totals = {param.name: param.default for param in describe(Perks)}
        multiplied = {name for name, default in totals.items() if default == 1}
        for upgrade in owned:
            for name, total in totals.items():
                totals[name] = total * getattr(upgrade, name) if name in multiplied else total + getattr(upgrade, name)
        return Perks(**totals)
