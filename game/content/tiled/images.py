"""A map's images: decoding them within limits, and removing what they say about their maker's machine."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image

from game.ai.problems import refuse
from game.content.tiled.limits import MAX_IMAGE_PIXELS
from game.records.bundle import Bundle
from game.records.scenery import MAX_IMAGE_SIDE

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA", "TIFF")
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")


class ImageReader:
    """Decodes images, and refuses to go on once they add up to more pixels than a map may have."""

    def __init__(self) -> None:
        self._pixels = 0

    @contextmanager
    def open(self, data: bytes, file: str) -> Iterator[Image.Image]:
        """The image with only its header read. Damage that shows while it is in use is refused too."""
        too_large = refuse(
            f"the images are larger than the limit of {MAX_IMAGE_SIDE:,} pixels a side and {MAX_IMAGE_PIXELS:,} in all",
            file,
        )
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                self._pixels += image.width * image.height
                if max(image.size) > MAX_IMAGE_SIDE or self._pixels > MAX_IMAGE_PIXELS:
                    raise too_large
                yield image
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, SyntaxError, ValueError, EOFError, TypeError):
            raise refuse(f"the image is damaged, or is not one of {', '.join(_FORMATS)}", file) from None

    def rgba(self, bundle: Bundle, key: str) -> Image.Image:
        with self.open(bundle.read(key), bundle.shown(key)) as image:
            return image.convert("RGBA")

    def checked_size(self, bundle: Bundle, key: str) -> tuple[int, int]:
        with self.open(bundle.read(key), bundle.shown(key)) as image:
            _decode(bundle.read(key))
            return image.size

    def without_notes(self, data: bytes, file: str) -> tuple[bytes, str]:
        """The picture alone, and the suffix that suits it. Paint programs store folder names beside the pixels."""
        with self.open(data, file) as image:
            if image.format == "PNG":
                return _PNG_SIGNATURE + b"".join(_picture_chunks(data)), ".png"
            saved = io.BytesIO()
            if image.format == "JPEG":
                image.save(saved, "JPEG", quality="keep", comment=b"", xmp=b"")
                return saved.getvalue(), ".jpg"
            image.convert("RGBA").save(saved, "PNG", icc_profile=None)
            return saved.getvalue(), ".png"


@lru_cache(maxsize=8)
def _decode(data: bytes) -> None:
    """Raises if it is damaged. Rooms share their tilesets, so each is tried once."""
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        image.load()


def _picture_chunks(png: bytes) -> Iterator[bytes]:
    start, name = len(_PNG_SIGNATURE), b""
    while start < len(png) and name != b"IEND":
        end, name = start + 12 + int.from_bytes(png[start : start + 4]), png[start + 4 : start + 8]
        if name in _PNG_PICTURE_CHUNKS:
            yield png[start:end]
        start = end
