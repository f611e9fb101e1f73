"""Real people's "stop", "yes" and "no", and real silences: alone, and over the robot's voice."""

from pathlib import Path

import numpy as np

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.speech import room, script
from sal_ros.errors import SalError
from sal_ros.language.reader import kinds_in
from sal_ros.messages.dialogue import Stop
from sal_ros.speech.audio import RATE, Samples, read_wav, silence
from sal_ros.speech.hearing import Hearing
from sal_ros.speech.listener import Listener
from sal_ros.speech.models import VOICE

REPLIES = (
    "The oil jug is on the workbench, and the tire is on the stool.",
    "I picked up the red block and put it on the blue block.",
    "Shall I put the grease can in the bin, or beside the battery?",
    'Try "pick up the tire", and say "stop" at any time.',
    "I cannot reach the yellow cylinder, so please tell me what to do.",
)
ECHOES = {"as loud as the person": 0, "10 dB louder": 10}


def recordings(run: Run) -> None:
    def trial(name: str) -> Record:
        sound = np.concatenate([silence(0.5), read_wav(_folder(run) / name), silence(1)])
        heard = Listener(script.whisper()).hear(room.blocks(sound), script.NAMES)
        kinds = kinds_in(" ".join(hearing.text for hearing in heard))
        taken = {"stop": _stops(heard), "yes": "yes" in kinds, "no": "no" in kinds}
        return {
            "heard": [hearing.text for hearing in heard],
            "doubtful": any(hearing.doubtful for hearing in heard),
            "right": taken.get(name.partition("_")[0], not heard),
        }

    titles = {
        "stop": '"stop" stops it',
        "yes": '"yes" is a yes',
        "no": '"no" is a no',
        "silence": "silence gives no line at all",
    }
    outcomes = {title: run.trials(word, _files(run, word), trial) for word, title in titles.items()}
    rows = [[t, rs.proportion("right")] for t, rs in outcomes.items()]
    run.table("Real recordings", ["", "right"], rows)


def over_its_voice(run: Run) -> None:
    """The robot has said one sentence in the room, and is interrupted in its second."""
    spoken = [script.voice(VOICE).say(reply) for reply in REPLIES]
    files = _files(run, "stop")

    def overheard(number: int, person: Samples, loudness: float) -> list[Hearing]:
        rng = np.random.default_rng(number)
        first, second = (number - 1) % len(REPLIES), number % len(REPLIES)
        played = np.concatenate([spoken[first], silence(1), spoken[second], silence(1.5)])
        heard = room.echo(played, rng)
        heard *= loudness / room.level(heard)
        heard += 3e-4 * rng.standard_normal(len(heard), np.float32)
        cut = len(spoken[first]) + RATE
        onset = cut + rng.integers(len(spoken[second]) - RATE)
        heard[onset : onset + len(person)] += person
        sound = room.blocks(heard[:cut], played[:cut], REPLIES[first])
        sound += room.blocks(heard[cut:], played[cut:], REPLIES[second])
        listener = Listener(script.whisper())
        return [hearing for block in sound for hearing in listener.hear([block], script.NAMES)]

    def interrupted(number: int) -> Record:
        person = read_wav(_folder(run) / files[number])[:RATE]
        person *= 0.05 / room.level(person)
        return {
            condition: _stops(overheard(number, person, 0.05 * 10 ** (decibels / 20)))
            for condition, decibels in ECHOES.items()
        }

    def alone(number: int) -> Record:
        return {"heard": [hearing.text for hearing in overheard(number, silence(0), 0.1)]}

    stops = run.trials("interrupted", range(len(files)), interrupted)
    own = run.trials("alone", range(20), alone, quick=2)
    rows = [[f'"stop" stops it, its own echo {c}', stops.proportion(c)] for c in ECHOES]
    rows.append(["its own voice gives no line", own.proportion(lambda it: not it["heard"])])
    run.table("While it speaks, in a simulated room", ["", "right"], rows)


def _stops(heard: list[Hearing]) -> bool:
    return any(isinstance(message, Stop) for message in script.sent_at_once(heard))


def _folder(run: Run) -> Path:
    if not run.data or not any(run.data.glob("stop_*.wav")):
        raise SalError(f"{run.data} is not a folder with recordings named stop_*.wav.")
    return run.data


def _files(run: Run, word: str) -> list[str]:
    names = sorted(path.name for path in _folder(run).glob(f"{word}_*.wav"))
    return names[: run.size(None, 3)]
