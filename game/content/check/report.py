"""What goes into the check of one file, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.ai.problems import Problem
from game.records.bundle import Bundle

if TYPE_CHECKING:
    from game.content.plugins import Extensions
    from game.records.level import Level


@dataclass(frozen=True)
class Checking:
    assets: Sequence[Path] = ()
    overrides: Mapping[str, Any] = field(default_factory=dict)
    extensions: "Extensions | None" = None


@dataclass
class Report:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    level: "Level | None" = None
    bundle: Bundle = field(default_factory=Bundle)
    sprite: str = ""  # A kind's sheet in the bundle.
