"""A map and every file that it refers to, from disk into a Bundle that can be recorded and sent."""

import base64
import os
import re
import unicodedata
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, tostring

from game.ai.problems import refuse
from game.content.disk import DATA_ROOT, read_file, readable
from game.content.tiled.document import SOURCE_LINE, Document, is_tileds_own, parse_document
from game.content.tiled.images import ImageReader
from game.content.tiled.limits import MAX_FILES, MAX_TEMPLATE_DEPTH, MAX_TOTAL_BYTES
from game.records.bundle import Bundle

BUILT_IN_TILESET = "levels/tiles/outflank.tsx"
_SUFFIXES = {"map": ".tmx", "tileset": ".tsx", "template": ".tx"}
_LINKS = {"tileset": ("source", "tileset"), "object": ("template", "template"), "image": ("source", "image")}
_NAMES_BUILT_IN = re.compile(r"(?:^|[/\\])tiles[/\\](outflank(?:-cisterns|-hive|-hazards)?\.tsx)$", re.IGNORECASE)
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def gather_level(path: Path, folder: str = "maps/", *, shares_tileset: bool = False) -> tuple[Bundle, str]:
    """The Bundle, and the map's key in it.

    All files land side by side in `folder`, as XML with their links rewritten, so that neither keys nor contents name
    a folder on this machine. Only the Bundle's `origins` do. With `shares_tileset`, a built-in tileset is not
    copied, but linked to in the Bundle that this one will join.
    """
    gatherer = _Gatherer(folder, shares_tileset)
    key = gatherer.add(path, "map", 0)
    return Bundle(gatherer.files, gatherer.origins), key


def built_in_tileset(link: str) -> str:
    """The key of the game's own tileset that a link names, or nothing."""
    match = _NAMES_BUILT_IN.search(link)
    return str(PurePosixPath(BUILT_IN_TILESET).with_name(match[1].lower())) if match else ""


class _Gatherer:
    def __init__(self, folder: str, shares_tileset: bool) -> None:
        self._folder, self._shares_tileset = folder, shares_tileset
        self.files: dict[str, bytes] = {}
        self.origins: dict[str, str] = {}
        self._keys: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()
        self._images = ImageReader()
        self._bytes = 0

    def add(self, path: Path, what: str, depth: int) -> str:
        identity = (os.path.realpath(path), what)
        if identity in self._keys:
            return self._keys[identity]
        data = read_file(path)
        self._bytes += len(data)
        if self._bytes > MAX_TOTAL_BYTES:
            raise refuse(f"the map's files are larger than the limit of {MAX_TOTAL_BYTES:,} bytes in all", str(path))
        if what == "image":
            key = self._add_image(data, path)
        else:
            document = parse_document(data, str(path), what)
            self._rewrite(document, path, depth)
            key = self._store(tostring(document.root, encoding="utf-8"), path, _SUFFIXES[what])
        self._keys[identity] = key
        return key

    def _add_image(self, data: bytes, path: Path) -> str:
        picture, suffix = self._images.without_notes(data, str(path))
        return self._store(picture, path, suffix)

    def _store(self, data: bytes, path: Path, suffix: str) -> str:
        if len(self.files) >= MAX_FILES:
            raise refuse(f"the map uses more than the limit of {MAX_FILES:,} files", str(path))
        stem = re.sub(r"[^\w -]", "_", unicodedata.normalize("NFC", readable(path.stem)))
        key = f"{self._folder}{stem}{suffix}"
        if key.casefold() in self._taken:
            key = f"{self._folder}{stem}~{len(self.files)}{suffix}"
        self._taken.add(key.casefold())
        self.files[key], self.origins[key] = data, str(path)
        return key

    def _rewrite(self, document: Document, path: Path, depth: int) -> None:
        _drop_unused(document.root, path.parent)
        linked: dict[tuple[str, str], str] = {}
        for element in document.root.iter():
            element.set(SOURCE_LINE, str(document.line(element)))
            if element.get("type") == "file" and element.tag in ("property", "item"):
                element.set("value", re.split(r"[/\\]", element.get("value", ""))[-1])
            if element.tag not in _LINKS:
                continue
            attribute, what = _LINKS[element.tag]
            written = element.get(attribute, "")
            if what == "image" and (embedded := element.find("data")) is not None:
                key = self._add_image(_embedded_bytes(document, embedded), path)
                element.remove(embedded)
            elif not written or is_tileds_own(written):
                continue
            elif self._shares_tileset and (built_in := built_in_tileset(written)):
                key = built_in
            elif not (key := linked.get((written, what), "")):
                if depth > MAX_TEMPLATE_DEPTH + 1:
                    raise document.refuse(element, f"the {what} '{written}' is nested without end, or too deeply")
                found = _find(path.parent, written)
                if found is None and (built_in := built_in_tileset(written)):
                    found = DATA_ROOT / built_in  # The map has moved, or came from a friend.
                if found is None:
                    raise document.refuse(element, f"the {what} '{written}' is missing")
                key = linked[written, what] = self.add(found, what, depth + 1)
            element.set(attribute, self._link_to(key))

    def _link_to(self, key: str) -> str:
        inside = key.startswith(self._folder)
        return key.removeprefix(self._folder) if inside else "../" * self._folder.count("/") + key


def _drop_unused(root: Element, folder: Path) -> None:
    """Export settings hold paths. A collision shape whose template is lost is not worth refusing the map for."""
    root[:] = [child for child in root if child.tag != "editorsettings"]
    for shapes in root.iterfind(".//tile/objectgroup"):
        shapes[:] = [shape for shape in shapes if not shape.get("template") or _find(folder, shape.attrib["template"])]


def _embedded_bytes(document: Document, data: Element) -> bytes:
    try:
        return base64.b64decode(data.text or "")
    except ValueError:
        raise document.refuse(data, "the embedded image is not valid base64") from None


def _find(folder: Path, written: str) -> Path | None:
    """The file that a link means, even if the map was saved on another system."""
    link = os.fsdecode(written.replace("\\", "/").encode(errors="replace"))  # Names are UTF-8, whatever the locale.
    parts = link.split("/")
    links = [link]
    if _ABSOLUTE.match(link):  # Its last folders may have been copied here with the map.
        links += ("/".join(parts[-count:]) for count in range(min(len(parts) - 1, 8), 0, -1))
    if link.startswith("//"):  # Looking for a network share would send the user's login to whoever made the map.
        del links[0]
    for candidate in links:
        try:
            path = _in_any_case(folder, Path(candidate))
            if path.is_file():
                tidy = Path(os.path.normpath(path))
                return tidy if tidy.exists() and tidy.samefile(path) else path
        except (OSError, ValueError):
            continue
    return None


def _in_any_case(folder: Path, link: Path) -> Path:
    """Windows and macOS ignore letter case in names, and macOS stores accents apart from their letters."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    for part in link.parts:
        exact = folder / part
        if exact.exists():
            folder = exact
        else:
            folder = min((entry for entry in folder.iterdir() if folded(entry.name) == folded(part)), default=exact)
    return folder
