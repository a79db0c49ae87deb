"""The trees and queries: the stock ones, and a folder of the game's own that take their place by name."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ..agents import AGENT_KEYS, AGENT_NODES
from ..behavior import Node, Tree, TreeFile
from ..problems import BadInput, refuse, suggestion
from ..query import Query, QueryRegistry, check_fallbacks, parse_query
from ..squad import MEMBER_NODES, SQUAD_CONTEXTS, SQUAD_KEYS, SQUAD_NODES
from ..squad.checking import misplaced_nodes
from ..tomlfile import TomlFile
from .attack import Attack, CanAttack

STOCK = Path(__file__).parent / "stock"
STOCK_NODES = AGENT_NODES.plus(*MEMBER_NODES, *SQUAD_NODES, Attack, CanAttack)


class Loaded(NamedTuple):
    trees: dict[str, Tree]  # By file name.
    queries: dict[str, Query]


class AIFiles:
    def __init__(self, folder: Path | None, extras: Iterable[type]) -> None:
        """`extras` are the game's own nodes, query tests, generators and contexts."""
        if folder is not None and not folder.is_dir():
            raise refuse("there is no such folder", str(folder))
        self._folders = [STOCK, folder] if folder else [STOCK]
        classes: list[Any] = list(extras)
        self._nodes = STOCK_NODES.plus(*(cls for cls in classes if issubclass(cls, Node)))
        parts: list[Any] = [cls for cls in classes if not issubclass(cls, Node)]
        self._parts = QueryRegistry([*SQUAD_CONTEXTS, *parts])
        self._stamps: dict[Path, tuple[int, int]] = {}

    def have_changed(self) -> bool:
        """Since the last `load`, whether or not that worked."""
        return self._stamp() != self._stamps

    def load(self, trees: Iterable[str], squad_trees: Iterable[str]) -> Loaded:
        """Raises BadInput."""
        self._stamps = self._stamp()
        paths = {path.name: path for path in self._stamps}
        files = {path.stem: TomlFile(_read(path), str(path)) for path in paths.values() if path.suffix == ".toml"}
        queries = {}
        for name, file in files.items():
            with file.located():
                queries[name] = parse_query(file.table(), self._parts)
        for name, error in check_fallbacks(queries).items():
            raise files[name].refuse(error.path, error.cause)
        built = {name: self._tree(name, paths, queries, False) for name in trees}
        return Loaded(built | {name: self._tree(name, paths, queries, True) for name in squad_trees}, queries)

    def _tree(self, name: str, paths: dict[str, Path], queries: Iterable[str], for_squad: bool) -> Tree:
        def read(wanted: str) -> bytes:
            if wanted not in paths:
                raise refuse(f"no such file{suggestion(wanted, paths)}", wanted)
            return _read(paths[wanted])

        file = TreeFile(name, read)
        keys = {key: kind for key, (kind, _) in (SQUAD_KEYS if for_squad else AGENT_KEYS).items()}
        if problems := file.check(self._nodes, keys, {"query": tuple(queries)}):
            raise BadInput(*problems)
        tree = file.build(self._nodes)
        if problems := misplaced_nodes(tree, self._nodes, STOCK_NODES, for_squad):
            raise BadInput(*problems)
        return tree

    def _stamp(self) -> dict[Path, tuple[int, int]]:
        """Each file's time and size. Later folders come later, and so win."""
        stamps = {}
        for folder in self._folders:
            for path in sorted([*folder.glob("*.xml"), *folder.glob("*.toml")]):
                try:
                    status = path.stat()
                except OSError:  # An editor is replacing it just now.
                    continue
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise refuse(f"cannot be read: {error.strerror}", str(path)) from None
