import numpy as np
import pytest
import soundfile

from sal_ros.errors import SalError
from sal_ros.speech.audio import RATE, read_wav


def tone(rate):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate)


@pytest.mark.parametrize(
    ("rate", "width", "gains"),
    [
        (8_000, "PCM_U8", [1]),
        (8_000, "ULAW", [1]),
        (16_000, "PCM_16", [1, 1]),
        (22_050, "PCM_32", [0, 1]),
        (44_100, "PCM_24", [1, -1]),
        (48_000, "FLOAT", [0, 0, 1, 0, 0, 0]),
        (96_000, "DOUBLE", [1]),
    ],
)
def test_any_usual_wav_gives_the_same_sound(tmp_path, rate, width, gains):
    path = tmp_path / "my take (1).WAV"
    soundfile.write(path, np.outer(tone(rate), gains), rate, width)
    assert np.abs(read_wav(path) - tone(RATE))[100:-100].max() < 0.03


def test_a_wav_without_samples_is_empty(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros((0, 2)), 44_100)
    assert len(read_wav(tmp_path / "a.wav")) == 0


def test_a_recording_that_was_cut_off_gives_what_there_is(tmp_path):
    path = tmp_path / "a.wav"
    soundfile.write(path, tone(RATE), RATE)
    path.write_bytes(path.read_bytes()[: -2 * RATE])
    assert len(read_wav(path)) == RATE


@pytest.mark.parametrize(
    ("write", "trouble"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory"),
        (lambda path: path.write_text("pick up the tire"), "not a WAV"),
        (lambda path: path.touch(), "not a WAV"),
        (lambda path: soundfile.write(path, [np.nan], RATE, "FLOAT"), "not numbers"),
        (lambda path: soundfile.write(path, [0.0], 1), "rate of 1 Hz"),
        (lambda path: soundfile.write(path, np.zeros(4_000 * 1_801, "h"), 4_000), "30 minutes"),
    ],
)
def test_a_bad_file_is_named(tmp_path, write, trouble):
    write(tmp_path / "bad.wav")
    with pytest.raises(SalError, match=rf"bad\.wav.*{trouble}"):
        read_wav(tmp_path / "bad.wav")


@pytest.mark.parametrize("width", ["PCM_16", "PCM_24", "FLOAT"])
@pytest.mark.parametrize("riff_length", [0, 36, None])
def test_a_streamed_recording_whose_header_says_it_is_empty_is_read(tmp_path, width, riff_length):
    path = tmp_path / "a.wav"
    soundfile.write(path, tone(RATE), RATE, width)
    wav = bytearray(path.read_bytes())
    at = wav.index(b"data") + 4
    wav[at : at + 4] = bytes(4)
    if riff_length is not None:
        wav[4:8] = riff_length.to_bytes(4, "little")
    path.write_bytes(wav)
    assert read_wav(path) == pytest.approx(tone(RATE), abs=1e-3)
