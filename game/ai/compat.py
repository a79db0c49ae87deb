"""Keeps released names working after a rename. Each package lists its old names in its `_released.py`."""

import functools
import importlib
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _MovedModules:
    """An import hook: importing a module by its old name gives the module itself, and not before it is asked for."""

    def __init__(self) -> None:
        self.new_names: dict[str, str] = {}

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.new_names else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self.new_names[module.__name__])


OLD_EXPORTS: set[tuple[str, str]] = set()  # Each module and name, so that the reference can leave them out.

_MOVED = _MovedModules()
sys.meta_path.insert(0, _MOVED)


def moved_modules(package: str, modules: Mapping[str, str]) -> None:
    """From old to new dotted names, both under `package`."""
    _MOVED.new_names.update({f"{package}.{old}": f"{package}.{new}" for old, new in modules.items()})


def renamed(package: str, **new_names: str) -> None:
    """`Old="New"`: every loaded module of the package that has New gets Old too, in its `__all__` if New is there."""
    for name, module in list(sys.modules.items()):
        if name == package or name.startswith(package + "."):
            for old, new in new_names.items():
                if new in vars(module):
                    vars(module).setdefault(old, vars(module)[new])
                exported = vars(module).get("__all__", [])
                if new in exported and old not in exported:
                    exported.append(old)
                    OLD_EXPORTS.add((name, old))


def renamed_members(owner: type, **new_names: str) -> None:
    """`old="new"`: the class's attribute or method can be used by its old name."""
    for old, new in new_names.items():
        setattr(owner, old, forwarding(new))


def forwarding(path: str) -> property:
    """A property that reads and writes the attribute at a dotted path."""
    *parents, last = path.split(".")

    def read(self: object) -> Any:
        return getattr(functools.reduce(getattr, parents, self), last)

    def write(self: object, value: object) -> None:
        setattr(functools.reduce(getattr, parents, self), last, value)

    return property(read, write)


def renamed_parameters(function: Callable[..., Any], **new_names: str) -> Callable[..., Any]:
    """`old="new"`: the function, also taking these keywords by their old names."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{new_names.get(name, name): value for name, value in keywords.items()})

    return call
