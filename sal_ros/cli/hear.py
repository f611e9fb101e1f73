"""`sal hear WAV...`: print what was said in each recording."""

import argparse
from pathlib import Path

from sal_ros.innerese import name_of
from sal_ros.simulation.scene import load_scene
from sal_ros.speech.audio import read_wav
from sal_ros.speech.models import fetch_whisper


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recordings", nargs="+", type=Path, metavar="WAV")
    parser.add_argument(
        "--scene", type=Path, help="expect this scene file's names (default: the thesis' problem)"
    )
    parser.add_argument(
        "--voice-models", type=Path, metavar="DIR", help="a folder of models, instead of the hub's"
    )


def run(options: argparse.Namespace) -> int:
    scene = load_scene(options.scene)
    names = [name_of(piece.name) for piece in (*scene.fixed, *scene.movable)]
    folder = fetch_whisper(options.voice_models)
    # Not before `fetch_whisper` has said which library is missing, if one is.
    from sal_ros.speech.listener import hear_recording
    from sal_ros.speech.whisper import Whisper

    whisper = Whisper(folder)
    for path in options.recordings:
        print(hear_recording(whisper, read_wav(path), names).text, flush=True)
    return 0
