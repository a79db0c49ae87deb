"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from game import __version__
from game.ai.problems import BadInput, refuse, suggestion
from game.cli.crash import describe_crash
from game.cli.file_options import expand_paths
from game.cli.streams import guarded_streams

COMMANDS = {
    "play": "play in a window",
    "sim": "run a game with no window, as fast as it can",
    "check": "validate levels, trees, queries, enemy kinds and scenarios",
    "tree": "print a tree's outline, or dry-run it with no game",
    "query": "score one query for one enemy",
    "compare": "play many seeds with and without a change, or along a range",
    "tune": "search for values that meet goals",
    "replay": "view, verify, explain, fork or export a replay",
    "host": "host a co-op game",
    "join": "join a co-op game",
    "bench": "print the speed figures that the docs quote",
}

_BAD_INPUT, _CRASHED, _INTERRUPTED = 2, 3, 130


def main(argv: Sequence[str] | None = None) -> int:
    # The game multiplies no matrices, and numpy's idle threads would cost start-up time on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with guarded_streams():
        return _run(list(sys.argv[1:] if argv is None else argv))


def _run(words: list[str]) -> int:
    try:
        try:
            return _dispatch(words)
        finally:
            sys.stdout.flush()
    except BadInput as error:
        print(error, file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        return 0
    except Exception as error:
        if os.environ.get("OUTFLANK_DEBUG"):
            raise
        message, in_plugin = describe_crash(error)
        print(message, file=sys.stderr)
        return _BAD_INPUT if in_plugin else _CRASHED


def _dispatch(words: list[str]) -> int:
    if not words:
        return int(importlib.import_module("game.cli.play").open_title())
    if words[0] in ("-h", "--help", "help"):
        listed = "\n".join(f"  {name:<9}{about}" for name, about in COMMANDS.items())
        print(f"usage: outflank [COMMAND] ...\n\nWith no command, opens the title screen.\n\n{listed}")
        print("\n`outflank COMMAND --help` lists a command's options.")
        return 0
    if words[0] == "--version":
        print(f"outflank {__version__}")
        return 0
    if words[0] not in COMMANDS:
        print(f"unknown command '{words[0]}'{suggestion(words[0], COMMANDS)}", file=sys.stderr)
        return _BAD_INPUT
    # Only the command in use is imported, so that a quick one starts quickly.
    command = importlib.import_module(f"game.cli.{words[0]}")
    parser = _Parser(prog=f"outflank {words[0]}", description=COMMANDS[words[0]].capitalize(), allow_abbrev=False)
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(words[1:])
    expand_paths(args)
    return int(command.run(args))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _, unknown, words = message.partition("unrecognized arguments: ")
        hint = suggestion(words.split()[0], self._option_string_actions) if unknown and words[:1] == "-" else ""
        raise refuse(f"{self.prog}: {message}{hint}")
