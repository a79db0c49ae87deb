"""The options that name files, apart from `options` so that a command which builds no world starts quickly."""

import argparse
import glob
import os
from pathlib import Path

from game.ai.problems import refuse

_INPUTS = ("file", "files", "scenario", "level", "plugin")
_OUTPUTS = ("trace", "record", "screenshot", "picture", "export")
_DESIGNED = (".toml", ".xml", ".btproj", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".py")


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="override one value; repeatable")
    add("--assets", action="append", default=[], type=Path, metavar="DIR", help="files that replace or add to assets/")
    add(
        "--plugin",
        action="append",
        default=[],
        type=Path,
        metavar="FILE.py",
        help="load your own nodes, tests, generators, contexts and detectors",
    )


def expand_paths(args: argparse.Namespace) -> None:
    """Do what Windows' shells leave undone: `~` in any path, and `*` and `?` wherever several files may be named."""
    for name, value in vars(args).items():
        if isinstance(value, Path):
            setattr(args, name, Path(_at_home(str(value))))
        elif isinstance(value, list) and (name == "files" or all(isinstance(item, Path) for item in value)):
            value[:] = [type(item)(match) for item in value for match in _matches(_at_home(str(item)))]


def _at_home(path: str) -> str:
    return path if os.path.lexists(path) else os.path.expanduser(path)  # noqa: PTH111


def _matches(pattern: str) -> list[str]:
    """A pattern that matches nothing stays as it is, to be reported as a missing file."""
    if os.path.lexists(pattern):
        return [pattern]
    # Square brackets are left as letters, as they are common in folders' names.
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]  # noqa: PTH207


def check_outputs(args: argparse.Namespace) -> None:
    """A slip such as leaving out the name after `--trace` must not cost a designer a file."""
    inputs = [path for name in _INPUTS for path in _paths(args, name) if path.is_file()]
    written: dict[Path, str] = {}
    for name in _OUTPUTS:
        for path in _paths(args, name):
            if path.is_file() and (path.suffix.lower() in _DESIGNED or any(map(path.samefile, inputs))):
                raise refuse(f"--{name} would overwrite this file; name another to write", str(path))
            if (other := written.setdefault(path.resolve(), name)) != name and not path.is_char_device():
                raise refuse(f"--{other} and --{name} cannot both write this file", str(path))


def _paths(args: argparse.Namespace, name: str) -> list[Path]:
    value = getattr(args, name, None)
    return [path for path in (value if isinstance(value, list) else [value]) if isinstance(path, Path)]
