import io
import wave
from itertools import pairwise

import pygame
import pytest

from game.records.bundle import Bundle
from game.records.snapshot import Event
from game.view import Speakers
from game.view.audio.speakers import stereo_gains
from tests.view.staging import art


def long_sound():
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 20))
    return data.getvalue()


SOUNDS = Bundle({"sounds/hiss.wav": long_sound(), "sounds/ambient.wav": long_sound(), "sounds/bad.wav": b"RIFF"})


@pytest.fixture(autouse=True)
def fresh_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def playing():
    return sum(pygame.mixer.Channel(index).get_busy() for index in range(pygame.mixer.get_num_channels()))


def test_sounds_are_placed_by_side_and_distance():
    left, right = stereo_gains((-6, 0), (0, 0))
    assert 1 > left > right > 0
    assert stereo_gains((6, 0), (0, 0)) == (right, left)
    assert (stereo_gains((0, 1), (0, 0)), stereo_gains((0, 99), (0, 0))) == ((1, 1), (0, 0))


def test_a_crowd_does_not_pile_up_one_sound():
    speakers, hisses = Speakers(SOUNDS), [Event("sound", name="hiss", at=(x, 0)) for x in range(300)]
    speakers.hear(hisses, (0, 0))
    assert playing() == 1
    for _ in range(20):
        speakers.hear(hisses, (0, 0))
    assert playing() == 3


def test_a_callout_carries_from_off_screen_and_is_not_crowded_out(monkeypatch):
    speakers, played = Speakers(SOUNDS), {}
    monkeypatch.setattr(speakers, "play", played.__setitem__)
    din = [Event("sound", name=f"near{n}", at=(1, 0)) for n in range(9)]
    shout = [Event("callout", "a", name="flank", at=(-28, 0)), Event("sound", "a", name="shout", at=(-28, 0))]
    speakers.hear([*din, *shout], (0, 0))
    left, right = played["shout"]
    assert left > 0.3 > 0.1 > right


def test_the_ambient_bed_starts_once_and_follows_the_volume():
    speakers = Speakers(SOUNDS)
    speakers.ambient(True)
    speakers.ambient(True)
    speakers.set_volume(0)
    speakers.play("hiss")
    assert (playing(), pygame.mixer.Channel(0).get_volume()) == (1, 0)
    speakers.ambient(False)
    assert playing() == 0


def test_a_broken_sound_is_reported_once_and_a_missing_one_is_silent():
    speakers = Speakers(SOUNDS)
    for name in ("bad", "bad", "absent"):
        speakers.play(name)
    assert ([problem.file for problem in speakers.problems], playing()) == (["sounds/bad.wav"], 0)


def test_no_audio_device_is_harmless(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    speakers = Speakers(SOUNDS)
    speakers.ambient(True)
    speakers.set_volume(0.5)
    speakers.hear([Event("sound", name="hiss")], (0, 0))
    assert not speakers.available
    assert not speakers.problems


def test_the_mixer_is_stereo_on_a_surround_device(monkeypatch):
    def open_surround(channels=2, allowedchanges=pygame.AUDIO_ALLOW_CHANNELS_CHANGE, **others):
        real(channels=6 if allowedchanges & pygame.AUDIO_ALLOW_CHANNELS_CHANGE else channels, **others)

    real = pygame.mixer.init
    monkeypatch.setattr(pygame.mixer, "init", open_surround)
    Speakers(SOUNDS)
    assert pygame.mixer.get_init()[2] == 2


def test_a_repeated_sound_changes_pitch_every_time():
    speakers, lengths = Speakers(art()), []
    for _ in range(8):
        pygame.mixer.stop()
        speakers.play("pistol")
        channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
        lengths += [channel.get_sound().get_length() for channel in channels if channel.get_busy()]
    assert all(before != after for before, after in pairwise(lengths))
    assert len(lengths) == 8 and max(lengths) / min(lengths) < 1.2


def test_the_music_has_its_own_volume():
    speakers = Speakers(Bundle({**SOUNDS.files, "sounds/music_calm.wav": long_sound()}))
    speakers.ambient(True)
    for music, heard in ((0.5, 0.25), (0, 0)):
        speakers.set_volume(0.5, music)
        speakers.music.update(1)
        assert pygame.mixer.Channel(1).get_volume() == heard < pygame.mixer.Channel(0).get_volume()
