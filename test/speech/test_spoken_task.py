"""From WAV files to what the commands print, through the real nodes."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from sal_ros import cli
from sal_ros.speech.audio import RATE, silence


@pytest.fixture
def recordings(tmp_path, say):
    speech = soxr.resample(say("Put the oil jug on the stool.") / 2, RATE, 44_100)
    soundfile.write(tmp_path / "command.wav", np.outer(speech, [1, 0.5]), 44_100, "PCM_24")
    soundfile.write(tmp_path / "silence.wav", silence(1), RATE)
    return str(tmp_path / "silence.wav"), str(tmp_path / "command.wav")


def test_hear_prints_a_line_for_each_file(recordings, capsys):
    assert cli.run(["hear", *recordings]) == 0
    assert capsys.readouterr().out == "\nPut the oil jug on the stool.\n"


@pytest.mark.graph
def test_a_recording_moves_the_jug_and_no_audio_is_stored(recordings, tmp_path):
    home = tmp_path / "home"
    (tmp_path / "alsa.conf").touch()  # No devices: whoever runs this must not be overheard.
    done = subprocess.run(
        [
            *(sys.executable, "-m", "sal_ros", "sim", "--body", "symbolic", "--home", str(home)),
            *("--hear", recordings[0], "--hear", recordings[1], "--say", "where is the jug?"),
            "--json",
        ],
        env={**os.environ, "ROS_DOMAIN_ID": "78", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "I have no microphone" in done.stderr
    report = json.loads(done.stdout)
    nothing, command, typed = report["turns"]
    assert nothing == {"heard": "", "said": [], "operators": [], "status": "answered"}
    assert command["operators"] == ["(pick (oil jug))", "(place (on (oil jug) stool))"]
    assert report["actual"]["oil jug"]["on"] == "stool"
    assert "on the stool" in typed["said"][0]
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"WAVEfmt" not in stored
    assert not [path for path in home.rglob("*") if path.suffix in (".wav", ".npy", ".raw")]
