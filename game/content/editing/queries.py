"""Edits to a query's file: its tests and its generator."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT

from game.ai.params import KeyPath, normalise_key
from game.ai.problems import refuse, suggestion
from game.ai.query.keys import as_written, find_path
from game.ai.tomlfile import TomlFile
from game.content.editing.editor import Editor
from game.content.values.knobs import query_prefix
from game.content.values.overrides import tidy_key
from game.records.commands import Reload


class QueryEditor:
    """Each edit raises BadInput with what `check` would say, or returns the command that makes it.

    The keywords on offer are those of `extensions.parts.tests` and `.generators`.
    """

    def __init__(self, editor: Editor, query: str) -> None:
        self._editor = editor
        self._prefix = query_prefix(query)
        self._file = f"queries/{query}.toml"
        self._toml = TomlFile(editor.bundle.read(self._file), editor.bundle.shown(self._file))
        self._table = self._toml.table()
        self._tests_key = str(as_written(self._table, ("tests",))[0])

    def add_test(self, keyword: str, values: Mapping[str, Any] | None = None) -> Reload:
        """It goes last. A second test of one sort is named `distance_2`, unless `values` has a `name`."""
        fields = {"test": normalise_key(keyword), **(values or {})}
        name = fields["test"]
        count = 1
        while self._test_index(name) is not None:
            count += 1
            name = f"{fields['test']}_{count}"
        if count > 1:
            fields.setdefault("name", name)
        document = tomlkit.parse(self._toml.text)
        tests = document.get(self._tests_key)
        if isinstance(tests, AoT | None):
            lines = self._lines()
            after = self._lines_of_test(len(tests) - 1).stop if tests else len(lines)
            lines.insert(after, f"\n[[{self._tests_key}]]\n{tomlkit.dumps(fields)}")
            return self._checked("".join(lines))
        entry = tomlkit.inline_table()
        entry.update(fields)
        tests.append(entry)
        return self._checked(tomlkit.dumps(document))

    def remove_test(self, name: str) -> Reload:
        """Its overrides go with it. Comments above it, and those that lead into the next table, stay."""
        if (index := self._test_index(name)) is None:
            raise refuse(f"this query has no test '{name}'{suggestion(name, self._test_names())}", self._toml.file)
        clear = self._overrides(lambda path: path[:2] == (self._tests_key, index))
        document: Any = tomlkit.parse(self._toml.text)
        if not isinstance(document[self._tests_key], AoT):
            del document[self._tests_key][index]
            return self._checked(tomlkit.dumps(document), clear)
        lines = self._lines()
        own = self._lines_of_test(index)
        has_gaps = own.start and not lines[own.start - 1].strip() and not "".join(lines[own.stop :][:1]).strip()
        del lines[own.start - bool(has_gaps) : own.stop]
        return self._checked("".join(lines), clear)

    def set_generator(self, keyword: str, values: Mapping[str, Any] | None = None, index: int = 0) -> Reload:
        """Values that the new generator also takes, such as `around`, stay. `index` picks one of several, from 0."""
        generators = self._editor.extensions.parts.generators
        if (generator := generators.get(normalise_key(keyword))) is None:
            raise refuse(f"unknown generator '{keyword}'{suggestion(keyword, generators)}", self._toml.file)
        path = as_written(self._table, ("points",))
        document: Any = tomlkit.parse(self._toml.text)
        points = document[path[0]]
        listed = points if isinstance(points, list) else [points]
        if not 0 <= index < len(listed):
            raise refuse(f"this query has no generator number {index + 1}", self._toml.file)
        path += (index,) if listed is points else ()
        table = listed[index]
        kept = {"generator", *generator.__struct_fields__}
        for written in [written for written in table if normalise_key(written) not in kept]:
            del table[written]
        changes = {"generator": normalise_key(keyword)} | {normalise_key(k): v for k, v in (values or {}).items()}
        for key, value in changes.items():
            table[as_written(table, (key,))[0]] = value
        untouched = kept - changes.keys()
        clear = self._overrides(lambda at: at[:-1] == path and normalise_key(str(at[-1])) not in untouched)
        return self._checked(tomlkit.dumps(document), clear)

    def _test_names(self) -> list[str]:
        tests = ({normalise_key(k): v for k, v in test.items()} for test in self._table.get(self._tests_key, ()))
        return [normalise_key(str(fields.get("name", fields.get("test")))) for fields in tests]

    def _test_index(self, name: str) -> int | None:
        names = self._test_names()
        return names.index(normalise_key(name)) if normalise_key(name) in names else None

    def _lines(self) -> list[str]:
        return [f"{line}\n" for line in self._toml.text.removesuffix("\n").split("\n")]

    def _lines_of_test(self, index: int) -> range:
        """From its header to its last value, counted from 0. tomlkit would count in the next table's comments."""
        header = (self._toml.line(("tests", index)) or 1) - 1
        document: Any = tomlkit.parse(self._toml.text)
        body = document[self._tests_key][index].as_string().split("\n")
        while body and body[-1].strip()[:1] in ("", "#"):
            body.pop()
        return range(header, header + 1 + len(body))

    def _overrides(self, is_outdated: Callable[[KeyPath], bool]) -> list[str]:
        keys = (key for key in self._editor.overrides if tidy_key(key).startswith(self._prefix))
        return [key for key in keys if is_outdated(find_path(self._table, tidy_key(key).removeprefix(self._prefix)))]

    def _checked(self, text: str, clear: Collection[str] = ()) -> Reload:
        return self._editor.checked({self._file: self._toml.rewritten(text)}, clear)
