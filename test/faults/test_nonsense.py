"""Well-formed messages of every kind, with content that makes no sense."""

import types
import typing
from contextlib import suppress
from random import Random

import pytest
from pydantic import BaseModel

from sal_ros.innerese import constituents, read
from sal_ros.messages import Message, MessageError, decode, encode
from sal_ros.messages.dialogue import Turn

SAMPLE = read(
    "((pick tire) (place (on (oil jug) stool)) (and (on tire workbench) (holding i tire)) () (())"
    " (then externalize (remember ()) (forget i)) (on nothing (left gripper)) (and) (then) (on))"
)
WORDS = ("", "x", "Ann", "thing-3", "task:x", "{", "null", "[]", '{"version": 1}', "é\n(")
NUMBERS = (0, -1, 1, 1e300, -1e300, 1_800_000_000)
LINES = ("put the tire on the workbench", "what did you do?", "why?", "yes", "what do you see?")


def expression(rng):
    if rng.random() < 0.7:
        return rng.choice(constituents(SAMPLE))
    return tuple(expression(rng) for _ in range(rng.randrange(4)))


def nonsense(kind, rng, words):
    """Any value of this type."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is typing.Any or origin is typing.Annotated:
        return expression(rng)
    if origin in (typing.Union, types.UnionType):
        return nonsense(rng.choice(parts), rng, words)
    if origin is typing.Literal:
        return rng.choice(parts)
    if origin is tuple:
        parts = parts[:1] * rng.randrange(4) if ... in parts else parts
        return tuple(nonsense(part, rng, words) for part in parts)
    if origin is dict:
        return {rng.choice(words): nonsense(parts[1], rng, words)}
    if issubclass(kind, BaseModel):
        fields = {
            n: f for n, f in kind.model_fields.items() if f.is_required() or rng.random() < 0.6
        }
        values = {name: nonsense(f.annotation, rng, words) for name, f in fields.items()}
        return kind.model_construct(**values)
    choices = {str: words, bool: (True, False), float: NUMBERS, int: (0, -1, 10**30)}
    return rng.choice(choices.get(kind, [None]))


def deliver(robot, message, sender=None):
    """As the nodes do, which drop a message that their faculty chokes on."""
    pending = [(sender, message)]
    while pending:
        sender, message = pending.pop(0)
        robot.log.append(message)
        for faculty in robot.nodes.values():
            if faculty is not sender:
                with suppress(Exception):
                    for reply in faculty.receive(message):
                        pending.append((faculty, reply))


def tick(robot):
    """An error here would end the node."""
    robot.now += 4
    for faculty in robot.nodes.values():
        for message in list(faculty.tick(robot.now)):
            deliver(robot, message, faculty)


@pytest.mark.parametrize("seed", range(4))
def test_nonsense_ends_no_node_and_the_next_command_is_carried_out(make_robot, tmp_path, seed):
    rng, robot = Random(seed), make_robot(home=tmp_path)
    kinds = sorted(Message.__subclasses__(), key=lambda kind: kind.__name__)
    dialogue, body = robot.nodes["dialogue"], robot.nodes["symbolic_body"]
    for _ in range(30):
        with suppress(Exception):
            for message in dialogue.hear(rng.choice(LINES)):
                deliver(robot, message, dialogue)
        words = (*WORDS, *(key for m in robot.log[-6:] for key in (m.id, m.goal)))
        for kind in rng.sample(kinds, 8):
            with suppress(MessageError):
                deliver(robot, decode(encode(nonsense(kind, rng, words))))
        tick(robot)
        if rng.random() < 0.5:
            deliver(robot, *body.status(), body)

    for message in dialogue.connect():
        deliver(robot, message, dialogue)
    for _ in range(60):
        tick(robot)
    for faculty in robot.nodes.values():
        robot.loop.post(faculty.status(), faculty)
    robot.settle()
    assert "Stopped" in robot.say("stop")
    robot.say("put the oil jug on the stool")
    assert robot.sent(Turn)[-1].heard == "put the oil jug on the stool"
    assert body.actual()["oil jug"]["on"] == "stool"

    robot.loop.close()
    assert "on the stool" in make_robot(home=tmp_path).say("put the oil jug on the stool")
