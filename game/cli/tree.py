"""`tree`: print a behaviour tree's outline, or dry-run it with no game."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from game.ai.behavior import BUILT_IN, IDLE, Brain, Check, DryRun, NodeRegistry, Stub, Tree, TreeFile
from game.ai.behavior.tools.dryrun import NoGame
from game.ai.behavior.values import spelt_value
from game.ai.clock import TICKS_PER_SECOND
from game.ai.problems import refuse
from game.content.tree_files import open_tree

_MAX_LOGGED_TICKS = 1_000_000
_MAX_QUIET_TICKS = 100_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a tree (.xml) or a Groot2 project (.btproj)")
    parser.add_argument("--ticks", type=int, metavar="N", help="dry-run for N ticks, at 60 a second")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="seeds the random nodes of a dry run")
    parser.add_argument(
        "--key", action="append", default=[], metavar="KEY=VALUE", help="set a key before a dry run; repeatable"
    )
    parser.add_argument(
        "--plugin", action="append", default=[], type=Path, metavar="FILE.py", help="load your own nodes"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    output.add_argument("--quiet", action="store_true", help="log nothing, and print the last status alone")


def _known_nodes(files: Iterable[TreeFile], plugins: list[Path]) -> NodeRegistry:
    """The game's nodes are imported only when a file may use them, as they bring in the whole simulation."""
    nodes = BUILT_IN.plus(Stub, Check)
    if not plugins and all(file.node_types <= nodes.keys() for file in files):
        return nodes
    from game.content.plugins import load_plugins

    return load_plugins(plugins).nodes.plus(Stub, Check)


def run(args: argparse.Namespace) -> int:
    limit = _MAX_QUIET_TICKS if args.quiet else _MAX_LOGGED_TICKS
    if args.ticks is None and (args.quiet or args.key):
        raise refuse("--quiet and --key are for a dry run: add --ticks N")
    if args.ticks is not None and not 1 <= args.ticks <= limit:
        raise refuse(f"--ticks must be from 1 to {limit:,}")
    files = [(path, open_tree(Path(path))) for path in args.files]
    nodes = _known_nodes((file for _, file in files), args.plugin)
    # Every file is read and built before anything is printed, so that a bad one leaves no half-written output.
    if args.ticks is None:
        describe = _outline_json if args.json else _outline_text
        print(*(describe(path, file, nodes) for path, file in files), sep="\n" if args.json else "\n\n")
    else:
        for path, tree in [(path, file.build(nodes)) for path, file in files]:
            _dry_run(path, tree, args)
    return 0


def _outline_text(path: str, file: TreeFile, nodes: NodeRegistry) -> str:
    lines = [path]
    lines += (f"  include {entry.path}{'' if entry.found else '  [unknown include]'}" for entry in file.includes)
    for outline in file.outlines(nodes):
        lines.append(f"  tree {outline.name}{' (main)' if outline.name == file.main else ''}")
        for row in outline.rows:
            words = " ".join(filter(None, (row.type, row.name and f'"{row.name}"', row.text)))
            mark = f"  [{outline.unknown[row.index]}]" if row.index in outline.unknown else ""
            lines.append(f"{row.line:>6}  {'  ' * row.depth}{words}{mark}")
    lines += (f"  note: {problem}" for problem in file.problems)
    return "\n".join(lines)


def _outline_json(path: str, file: TreeFile, nodes: NodeRegistry) -> str:
    trees = [
        {
            "name": outline.name,
            "nodes": [
                {field: getattr(row, field) for field in ("type", "name", "depth", "file", "line", "attributes")}
                | {"known": row.index not in outline.unknown}
                for row in outline.rows
            ],
        }
        for outline in file.outlines(nodes)
    ]
    includes = [{"path": entry.path, "known": entry.found} for entry in file.includes]
    return json.dumps({"file": path, "main": file.main, "includes": includes, "trees": trees})


def _dry_run(path: str, tree: Tree, args: argparse.Namespace) -> None:
    brain: Brain[DryRun] = Brain(tree, args.seed)
    for setting in args.key:
        key, equals, value = setting.partition("=")
        if not (equals and key.strip()):
            raise refuse(f"--key needs KEY=VALUE, not '{setting}'")
        brain.put(key.strip(), spelt_value(value.strip()))
    # A plain DryRun is quicker, which matters when a tree of scripted leaves is being timed.
    plain = all(row.type in BUILT_IN or row.type in ("Stub", "Check") for row in tree.outline)
    agent = (DryRun if plain else NoGame)(log=not args.quiet)
    if args.quiet:
        status, tick = IDLE, brain.tick
        for number in range(1, args.ticks + 1):
            status = tick(agent, number / TICKS_PER_SECOND)
        print(status.name)
    elif args.json:
        print(json.dumps({"file": path, "ticks": list(_ticks(brain, agent, args.ticks))}, default=str))
    else:
        print(path)
        before: dict[str, Any] = {}
        for number, entry in enumerate(_ticks(brain, agent, args.ticks), 1):
            board = entry.get("blackboard", {})
            changes = [f"{key}={value!r}" for key, value in board.items() if before.get(key) != value]
            changes += (f"{key} unset" for key in before if key not in board)
            print(f"{number:>6}  {entry['status']:<8} {' '.join(entry['events'] + changes)}".rstrip())
            before = board
    for problem in brain.take_faults():
        print(problem, file=sys.stderr)


def _ticks(brain: Brain[DryRun], agent: DryRun, count: int) -> Iterator[dict[str, Any]]:
    for number in range(1, count + 1):
        agent.events = []
        entry: dict[str, Any] = {"status": brain.tick(agent, number / TICKS_PER_SECOND).name, "events": agent.events}
        if board := {key: _plain(brain.blackboard[key]) for key in sorted(brain.blackboard) if "/" not in key}:
            entry["blackboard"] = board
        yield entry


def _plain(value: Any) -> Any:
    whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer() and abs(value) < 1e15)
    return int(value) if whole else value
