"""Synthesised commands, through the listener and dialogue, to Innerese."""

import numpy as np

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.speech import room, script
from sal_ros.innerese import Expr
from sal_ros.messages.dialogue import Goal, Heard
from sal_ros.speech.hearing import Hearing
from sal_ros.speech.listener import Listener

NOISE = {"quiet": 50, "noise at 10 dB": 10}
RIGHT, CONFIRMED = "right at once", "right, after a yes"
CAUGHT, REFUSED, WRONG = "wrong, but asked first", "no command", "wrong and acted on"


def commands(run: Run) -> None:
    spoken = script.spoken_commands(run.size(100, 6))

    def trial(number: int) -> Record:
        sentence, operator = spoken[number]
        voice = script.VOICES[number % len(script.VOICES)]
        speech = script.voice(voice).say(sentence)
        record: Record = {"sentence": sentence, "voice": voice}
        for condition, decibels in NOISE.items():
            sound = room.in_noise(speech, decibels, np.random.default_rng(number))
            heard = Listener(script.whisper()).hear(room.blocks(sound), script.NAMES)
            record[condition] = {"heard": [h.text for h in heard], "end": _end(heard, operator)}
        return record

    records = run.trials("commands", range(len(spoken)), trial)
    shares: dict[str, tuple[str, ...]] = {"**reach the right Innerese**": (RIGHT, CONFIRMED)}
    shares |= {end: (end,) for end in (RIGHT, CONFIRMED, CAUGHT, REFUSED, WRONG)}
    run.table(
        "Synthesised commands in three voices",
        ["", *NOISE],
        [
            [title, *(intervals.proportion(r[c]["end"] in ends for r in records) for c in NOISE)]
            for title, ends in shares.items()
        ],
    )


def _end(heard: list[Hearing], operator: Expr) -> str:
    dialogue = script.fresh_dialogue()
    sent = [message for hearing in heard for message in dialogue.hear(hearing.text)]
    if not any(isinstance(message, Goal) for message in sent):
        return REFUSED
    doubtful = any(hearing.doubtful for hearing in heard)
    meanings = [message.meaning for message in sent if isinstance(message, Heard)]
    picked = ("pick", operator[1][1])
    if meanings in ([operator], [("then", picked, operator)], [picked, operator]):
        return CONFIRMED if doubtful else RIGHT
    return CAUGHT if doubtful else WRONG
