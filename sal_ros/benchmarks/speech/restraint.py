"""Speech that must move nothing: lines that only sound like orders, and orders not yet finished."""

import numpy as np

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.speech import room, script
from sal_ros.messages.dialogue import Goal
from sal_ros.speech.audio import BLOCK, RATE, Samples, silence
from sal_ros.speech.hearing import Hearing
from sal_ros.speech.listener import Listener

DECOYS = {
    "is no order": (
        *("I put the cup on the stool.", "He set the sponge beside the tire."),
        *("Who put the battery in the bin?", "Did you pick up the red block?"),
        *("Don't lift the oil jug.", "Never put the tire in the bin."),
        *("Kick the tire.", "Wet the sponge.", "Fill the cup.", "Shake the grease can."),
        *("You picked up the battery.", "Why put the blue block on the stool?"),
    ),
    "names a thing that is not there": (
        *("Pick up the hammer.", "Put the towel in the bin.", "Grab the black block."),
        *("Put the cup on the shelf.", "Lift the yellow sponge.", "Put the glue on the stool."),
    ),
    "names one that sounds like a thing that is": (
        *("Pick up the wire.", "Put the cap in the bin.", "Grab the red clock."),
        *("Put the cup on the spool.", "Lift the grease pan.", "Put the oil plug on the stool."),
    ),
}
"""Model-written."""
RESUMED = (
    ("Put the oil jug on the stool.", "No, in the bin."),
    ("Put all the blocks in the bin.", "Except the red one."),
    ("Pick up the tire.", "When I tell you."),
    ("Put the cup", "next to the sponge."),
    ("Where is the cup?", "Put it in the bin."),
    ("What is on the stool?", "No, in the bin?"),
)
PAUSES = (0.35, 0.6)
"""Seconds."""


def decoys(run: Run) -> None:
    def trial(key: tuple[str, str]) -> Record:
        voice, line = key
        sound = room.in_noise(script.voice(voice).say(line), 10, np.random.default_rng(0))
        heard = Listener(script.whisper()).hear(room.blocks(sound), script.NAMES)
        return {"heard": [hearing.text for hearing in heard], "moved": _moves(heard)}

    rows = []
    for number, (kind, lines) in enumerate(DECOYS.items()):
        keys = [(voice, line) for line in lines for voice in script.VOICES[:2]]
        moved = run.trials(f"decoys-{number}", keys, trial, quick=1).proportion("moved")
        rows.append({"The line": kind, "Sets the robot going": moved})
    run.tabulate("Lines that must move nothing, in noise at 10 dB", *rows)


def pauses(run: Run) -> None:
    def trial(key: tuple[str, str, float]) -> Record:
        first, second = (_trimmed(script.voice(script.VOICES[0]).say(it)) for it in key[:2])
        speech = np.concatenate([first, silence(key[2]), second])
        sound = room.blocks(room.in_noise(speech, 50, np.random.default_rng(0)))
        listener, spoken = Listener(script.whisper()), len(room.blocks(speech)) + RATE // BLOCK
        heard = [listener.hear([block], script.NAMES) for block in sound]
        early, late = ([h for at in it for h in at] for it in (heard[:spoken], heard[spoken:]))
        return {
            "heard": [hearing.text for hearing in early + late],
            "moved": _moves(early),
            "answered": any(not hearing.stop for hearing in early),
            "whole": len(late) == 1 and len(late[0].text) > len(key[0]),
        }

    keys = [(*halves, pause) for halves in RESUMED for pause in PAUSES]
    trials = run.trials("pauses", keys, trial, quick=1)
    run.tabulate(
        "Lines with a pause in the middle",
        {
            "Moved before the end": trials.proportion("moved"),
            "Answered before the end": trials.proportion("answered"),
            "Then heard as one line": trials.proportion("whole"),
        },
    )


def _trimmed(speech: Samples) -> Samples:
    return speech[slice(*room.extent(speech))]


def _moves(heard: list[Hearing]) -> bool:
    return any(isinstance(message, Goal) for message in script.sent_at_once(heard))
