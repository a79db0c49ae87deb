import string
import unicodedata

import pygame
import pytest

from game.view.lettering.faces import FACES
from game.view.widgets import text, theme

ACCENTED = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßæœłđąęćńśźżčřšžěůğışőűțễÀÉÖÜÇÑÅØŁŠİ"


def pixels(image):
    return image.size, pygame.image.tobytes(image, "RGBA")


@pytest.mark.parametrize("face", FACES)
def test_every_latin_letter_has_a_picture_of_its_own(face):
    letters = string.digits + string.ascii_letters + string.punctuation + ACCENTED
    assert len({pixels(face.glyph(letter)) for letter in letters}) == len(letters)


@pytest.mark.parametrize("size", [4, 8, 13, 18, 26, 38, 90])
def test_lettering_is_crisp_at_every_size(size):
    image = text.render("Zoë: 50%", size, theme.GOLD, pixel=True)
    assert set(pygame.surfarray.array_alpha(image).flat) == {0, 255}
    assert image.width == text.width("Zoë: 50%", size, True)


def test_an_accent_typed_apart_from_its_letter_looks_the_same():
    apart, joined = (text.render(unicodedata.normalize(f, "José"), 13, theme.TEXT, pixel=True) for f in ("NFD", "NFC"))
    assert pixels(apart) == pixels(joined)


def test_other_scripts_fall_back_to_the_smooth_font():
    names = ("Иван", "Нина", "Ζωή", "太郎", "a\u200b\0😀")
    images = [text.render(name, 18, theme.TEXT, pixel=True) for name in names]
    assert len(set(map(pixels, images))) == len(names)
    assert all(image.get_bounding_rect().height >= 10 for image in images)
