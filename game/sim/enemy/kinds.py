"""What a kind of enemy is made of: the sections of `assets/enemies/<kind>.toml`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from game.ai.behavior import Tree
from game.ai.params import Params, Spec
from game.ai.senses import Profile
from game.ai.squad import SquadSettings
from game.records.level import Post

DEFAULT_FACTION = "brood"

Damage = Annotated[float, Spec("Hit points taken. A player has 100.", 0, 1000)]


class Body(Params):
    """Size, strength and speed."""

    health: Annotated[float, Spec("Hit points. A pistol shot takes 10.", 1, 10_000)] = 40.0
    radius: Annotated[float, Spec("Half its width. Any size fits through a doorway.", 0.15, 1, "tiles")] = 0.35
    walk: Annotated[float, Spec("Walking speed.", 0, 12, "tiles/s")] = 1.8
    run: Annotated[float, Spec("Running speed.", 0, 12, "tiles/s")] = 4.0
    turn: Annotated[float, Spec("Turning speed.", 10, 3600, "degrees/s")] = 540.0
    mass: Annotated[float, Spec("Resistance to shoves and knock-back.", 0.2, 50)] = 1.0
    stun_resistance: Annotated[float, Spec("After a stun, how long a decoy cannot stun it again.", 0, 60, "s")] = 0.0


class Appearance(Params):
    """How it looks and sounds. Sounds are names in `sounds/`."""

    sprite: Annotated[str, Spec("A sheet in `sprites/`; by default the kind's name. Else a tinted placeholder.")] = ""
    colour: Annotated[str, Spec("As #rrggbb: the placeholder's tint, and its mark on maps.")] = "#b582e6"
    about: Annotated[str, Spec("A line that introduces it when a player first sees it.")] = ""
    hurt_sound: Annotated[str, Spec("Played when it is hit.")] = "hit"
    death_sound: Annotated[str, Spec("Played when it dies.")] = "enemy_die"
    suspicious_sound: Annotated[str, Spec("Played when it becomes suspicious.")] = "suspicious"
    combat_sound: Annotated[str, Spec("Its voice: played when it finds someone to fight, or finds them again.")] = ""


class Spawning(Params):
    """Where it appears in a run, and in the mix of `--enemies`."""

    floors: Annotated[tuple[int, ...], Spec("The floors that it appears on.", 1, 99)] = (1, 2, 3, 4, 5)
    weight: Annotated[float, Spec("How common it is beside other kinds. At 0 it is never drawn.", 0, 100)] = 0.0
    posts: Annotated[tuple[Post, ...], Spec("What it can be on a generated floor. With none, any but `rival`.")] = ()
    boss: Annotated[bool, Spec("Guards the last floor. Killing it wins the run.")] = False


class Ability(Params):
    """Something that a tree's Perform node does: a wind-up, an effect and a recovery."""

    windup: Annotated[float, Spec("The warning before the effect.", 0, 5, "s")] = 0.4
    recover: Annotated[float, Spec("The pause after the effect.", 0, 5, "s")] = 0.3
    cooldown: Annotated[float, Spec("From the effect until it can begin again.", 0, 60, "s")] = 1.0
    windup_pose: Annotated[str, Spec("The animation of the wind-up.")] = "windup"
    pose: Annotated[str, Spec("The animation of the effect and recovery.")] = "attack"
    windup_sound: Annotated[str, Spec("Played as the wind-up begins.")] = ""
    sound: Annotated[str, Spec("Played with the effect.")] = ""


class Attack(Ability):
    windup: Annotated[float, Spec("The warning before the effect.", 0.3, 5, "s")] = 0.4
    damage: Damage = 10.0


class Melee(Attack):
    """Hits the players in an arc in front."""

    reach: Annotated[float, Spec("From centre to centre.", 0.3, 6, "tiles")] = 1.3
    arc: Annotated[float, Spec("The full angle that it hits.", 10, 360, "degrees")] = 110.0
    lunge: Annotated[float, Spec("How fast it closes in while winding up.", 0, 12, "tiles/s")] = 0.0


class Projectile(Attack):
    """Fires shots. It holds its fire while an ally is in the way."""

    speed: Annotated[float, Spec("Of each shot.", 1, 30, "tiles/s")] = 7.0
    range: Annotated[float, Spec("How far a shot flies.", 1, 40, "tiles")] = 12.0
    count: Annotated[int, Spec("Shots in one fan.", 1, 32)] = 1
    spread: Annotated[float, Spec("The angle between neighbouring shots.", 0, 180, "degrees")] = 15.0
    sprite: Annotated[str, Spec("The shot's sheet in `sprites/`.")] = "spit"
    careful: Annotated[bool, Spec("Never fires through an ally. One who steps in later stops the shot.")] = True
    burst: Annotated[int, Spec("Fans that follow one wind-up. It aims each afresh.", 1, 30)] = 1
    burst_gap: Annotated[float, Spec("From one fan of a burst to the next.", 0.02, 2, "s")] = 0.12
    inaccuracy: Annotated[float, Spec("The most that a shot strays to either side.", 0, 90, "degrees")] = 0.0
    lead: Annotated[float, Spec("It aims ahead of a moving target, as if that went so fast.", 0, 12, "tiles/s")] = 0.0


class Lob(Attack):
    """Throws a shot over cover and round corners. Where it will land is marked, and its blast hurts allies too."""

    radius: Annotated[float, Spec("Of the blast. It never throws at anyone this near.", 0.5, 8, "tiles")] = 1.8
    range: Annotated[float, Spec("The longest flight, round corners.", 1, 40, "tiles")] = 12.0
    flight: Annotated[float, Spec("How long the mark shows before the shot lands.", 0.5, 5, "s")] = 1.3
    risks: Annotated[int, Spec("It holds back while more allies than this are where it would land.", 0, 100)] = 1
    sprite: Annotated[str, Spec("The shot's sheet in `sprites/`.")] = "pod"
    blast_sound: Annotated[str, Spec("Played as it lands.")] = "blast"


class Charge(Attack):
    """Runs down a lane that is fixed as the wind-up begins. A wall stuns it."""

    speed: Annotated[float, Spec("Of the charge.", 1, 16, "tiles/s")] = 11.0
    range: Annotated[float, Spec("The length of the lane.", 1, 40, "tiles")] = 10.0
    stun: Annotated[float, Spec("How long a wall stuns it. The stunned take double damage.", 0, 10, "s")] = 2.5


class Jump(Ability):
    """Springs to a point, over anyone in between. It is in the air for 0.4 s, and can be hit there."""

    range: Annotated[float, Spec("The longest jump.", 1, 10, "tiles")] = 6.0
    pose: Annotated[str, Spec("The animation of the landing and recovery.")] = "idle"


class Heal(Ability):
    """Restores health: its own beside what it is aimed at (a hive), or that of the ally it is aimed at."""

    amount: Annotated[float, Spec("A share of full health.", 0, 1)] = 0.2
    reach: Annotated[float, Spec("How near it must be to what it is aimed at.", 0.3, 20, "tiles")] = 2.0
    whom: Annotated[Literal["self", "other"], Spec("Who is healed.")] = "self"
    calm: Annotated[float, Spec("If it is aimed, a hit breaks it off and rules it out for so long.", 0, 30, "s")] = 2.0


class Summon(Ability):
    """Brings more enemies, who know where its target was."""

    kind: Annotated[str, Spec("The kind that comes.")]
    count: Annotated[int, Spec("How many come at once.", 1, 20)] = 2
    most: Annotated[int, Spec("How many of those it called may be alive.", 1, 100)] = 4


class Alarm(Ability):
    """Tells allies in earshot where its target was."""

    radius: Annotated[float, Spec("How far it carries over open floor.", 1, 60, "tiles")] = 8.0
    order: Annotated[str, Spec("Text for the hearers' `order` key.")] = ""
    order_for: Annotated[float, Spec("How long the order stands.", 0, 60, "s")] = 8.0


class Smash(Ability):
    """A blow at a crate. Every kind has it, so it is in no file."""


ACTIONS: dict[str, type[Ability]] = {
    action.__name__.lower(): action for action in (Melee, Projectile, Lob, Charge, Jump, Heal, Summon, Alarm)
}


@dataclass(frozen=True)
class EnemyKind:
    name: str
    body: Body
    look: Appearance
    spawn: Spawning
    senses: Profile
    actions: dict[str, Ability]
    tree: Tree
    tree_key: str  # A digest of the tree's files and `queries`. Brains adopt the tree only when it changes.
    queries: dict[str, str]  # From a name in the tree to the query that this kind runs in its place.
    squad: SquadSettings = field(default_factory=SquadSettings)  # Its `tree` is a key of `Rules.squad_trees`.
    faction: str = DEFAULT_FACTION
    _by_type: dict[type, list[str]] = field(default_factory=dict, init=False, compare=False, repr=False)  # A cache.

    def actions_of(self, wanted: type) -> list[str]:
        """The names of its actions of one type."""
        if wanted not in self._by_type:
            self._by_type[wanted] = [name for name, action in self.actions.items() if isinstance(action, wanted)]
        return self._by_type[wanted]

    def query_for(self, name: str) -> str:
        return self.queries.get(name, name)
