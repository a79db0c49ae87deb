"""What a co-op guest needs from the network, and what it costs the host."""

import time

from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from game.content.launch import ARENA, WorldOptions, prepare
from game.net.messages import Own, encode
from game.net.ticks import TickWriter
from game.records.commands import Join, Remove, Spawn
from game.records.input import RUN, make_input
from game.records.setup import EnemyStart, PlayerStart
from game.records.units import MAX_PLAYERS, TICKS_PER_SECOND
from game.runner.session import Session

_ENEMIES, _SECONDS = 100, 4
_PACKET_HEADERS = 52  # Bytes of IP and TCP around each tick's message.
_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def measure() -> dict[str, float]:
    """A guest's KB/s, and the host's CPU milliseconds a tick for it, while 100 enemies hunt four running players."""
    session = Session(prepare(WorldOptions(built_in=ARENA)))
    game, names = session.game, [f"guest{number}" for number in range(MAX_PLAYERS)]
    game.apply(Remove(game.world.players[0].name))
    for name in names:
        game.apply(Join(PlayerStart(name, invulnerable=True)))
    for number in range(_ENEMIES - len(game.world.agents.names)):
        game.apply(Spawn(EnemyStart(hunts=names[number % len(names)])))
    writer, deflate = TickWriter(), PerMessageDeflate(False, False, 15, 15)
    sizes, spent = [], 0.0
    for tick in range(_SECONDS * TICKS_PER_SECOND):
        ways = (_WAYS[(slot + tick // 50) % len(_WAYS)] for slot in range(len(names)))
        frame = session.advance({name: make_input(way, way, RUN) for name, way in zip(names, ways, strict=True)})
        player, start = game.world.players[1], time.process_time()
        messages = writer.write(frame, Own(1, tick, player.motion, player.pace))
        sent = [Frame(Opcode.BINARY, encode(m)).serialize(mask=False, extensions=[deflate]) for m in messages]
        spent += time.process_time() - start
        sizes.append(sum(map(len, sent)) + _PACKET_HEADERS)
    seconds = [sum(sizes[start : start + TICKS_PER_SECOND]) for start in range(0, len(sizes), TICKS_PER_SECOND)]
    return {
        "coop_kb_per_second_100_enemies": sum(seconds) / len(seconds) / 1000,
        "coop_kb_in_worst_second_100_enemies": max(seconds) / 1000,
        "coop_send_ms_100_enemies": spent * 1000 / len(sizes),
    }
