"""The scene, the commands spoken in it, and the ears and voices that the parts share."""

import random
from functools import cache

from sal_ros.dialogue import Dialogue
from sal_ros.innerese import Expr, name_of
from sal_ros.loop import Loop
from sal_ros.messages import Message
from sal_ros.simulation.scene import Scene
from sal_ros.speech.hearing import Hearing
from sal_ros.speech.models import fetch_voice, fetch_whisper
from sal_ros.speech.voice import Voice
from sal_ros.speech.whisper import Whisper
from sal_ros.symbolic_body import SymbolicBody

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
THINGS = (
    *("oil jug", "tire", "red block", "blue block", "green block"),
    *("cup", "grease can", "yellow cylinder", "sponge", "battery"),
)
NAMES = tuple(sorted(map(name_of, (*THINGS, "workbench", "stool", "bin")), key=str))

_PICKS = (
    *("Pick up the {0}.", "Grab the {0}.", "Please pick the {0} up."),
    *("Can you pick up the {0}?", "Lift the {0}, please."),
)
_PLACES = (
    *("Put the {0} {1}.", "Place the {0} {1}.", "Please set the {0} {1}."),
    *("Could you put the {0} {1}?", "I want you to put the {0} {1}."),
    *("Now put the {0} {1}, please.", "Take the {0} and put it {1}."),
)


def spoken_commands(count: int, seed: int = 0) -> list[tuple[str, Expr]]:
    """Different sentences, each with the last operator that it asks for."""
    rng = random.Random(seed)
    chosen: dict[str, Expr] = {}
    while len(chosen) < count:
        thing, other = rng.sample(THINGS, 2)
        if rng.random() < 0.25:
            chosen[rng.choice(_PICKS).format(thing)] = ("pick", name_of(thing))
            continue
        words, relation, place = rng.choice(
            [
                *[("on", "on", "stool"), ("onto", "on", "stool"), ("on", "on", other)],
                *[("in", "in", "bin"), ("into", "in", "bin"), ("on top of", "on", other)],
                *[("next to", "beside", other), ("beside", "beside", other)],
            ]
        )
        sentence = rng.choice(_PLACES).format(thing, f"{words} the {place}")
        chosen[sentence] = ("place", (relation, name_of(thing), name_of(place)))
    return list(chosen.items())


def fresh_dialogue() -> Dialogue:
    """One that has seen the scene."""
    objects = [{"name": name, "model": "box", "rests_on": "workbench"} for name in THINGS]
    objects.append({"name": "bin", "model": "bin", "rests_on": "workbench"})
    dialogue = Dialogue()
    Loop([SymbolicBody(Scene.model_validate({"objects": objects})), dialogue]).settle()
    return dialogue


def sent_at_once(heard: list[Hearing]) -> list[Message]:
    """By a fresh dialogue, for the lines that need no confirmation."""
    dialogue = fresh_dialogue()
    return [message for it in heard if not it.doubtful for message in dialogue.hear(it.text)]


@cache
def whisper(threads: int = 1) -> Whisper:
    return Whisper(fetch_whisper(), threads)


@cache
def voice(name: str) -> Voice:
    return Voice(fetch_voice(name))
