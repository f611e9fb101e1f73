"""Lines that ask for nothing: "help", "never mind", and a yes or no that answers no question."""

import re

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.halting import halt
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.orders import advise
from sal_ros.language import english
from sal_ros.language.replies import is_never_mind, is_no, is_yes
from sal_ros.language.words import unpunctuated

_HELP = re.compile(
    r"(?:please |i need |can you )?help(?: me)?(?: please)?|(?:list |show )?commands"
    r"|what (?:(?:can|should|do) i (?:say|ask(?: you)?|tell you)|(?:\w+ )?do you understand)"
    r"|how (?:does this work|do i (?:use|talk to) you)"
)
_MOTORS = r"(?: (?:yourself|(?:the |your )?(?:motors?|robot|arms?|humanoid)))"
_ARMING = re.compile(
    rf"(?:(?:re-?)?(?:enable|arm)|activate|(?P<off>disable|disarm|deactivate)){_MOTORS}?"
    rf"|(?:(?:turn|switch|power) on|start){_MOTORS}|(?:turn|switch){_MOTORS} on|motors on"
)


def offer_help(line: Line, talk: Conversation) -> bool:
    """Say what the robot understands, with examples from the scene."""
    if not _HELP.fullmatch(" ".join(unpunctuated(line.words))):
        return False
    line.meaning = "help"
    if talk.bodies.humanoid:
        talk.say(
            'I can walk, look and point: try "come here", "explore" or "look at me". Tell me your '
            'name and I will know you by sight; ask "who did you see today?" or "where are you?".'
        )
    if not talk.bodies.arms:
        talk.say('Say "stop" at any time')
        return True
    scene = talk.scene
    thing = english.noun(scene.movable[0].name) if scene.movable else "the block"
    used = scene.below(scene.movable[0]) if scene.movable else ()
    free = [place for place in scene.things if place.fixed and place not in used]
    place = (
        f"{'in' if free[0].container else 'on'} {english.noun(free[0].name)}" if free else "down"
    )
    talk.say(
        f'I can pick things up and put them on, in or beside others: try "put {thing} {place}". '
        f'Ask me "what do you see?", "where is {thing}?", "what did you do?" or "why?". '
        'Teach me a word ("stash means put"), a task ("let me show you how to clear the stool") '
        f'or a rule ("never move {thing}"); ask "what have I taught you?", or have me forget one. '
        'Tell me your name, or what a thing is called. Say "stop" at any time.'
    )
    return True


def decline_arming(line: Line, talk: Conversation) -> bool:
    """Anyone in earshot can speak, so words may stop the motors but never enable them."""
    if not (asked := _ARMING.fullmatch(line.gist)):
        return False
    if asked["off"]:
        halt(talk)
    line.meaning = line.meaning or "enable"
    talk.say(
        f"Words cannot {'disable' if asked['off'] else 'enable'} my motors: that takes my "
        '"enable" service, or the switch in the console'
    )
    return True


def acknowledge(line: Line, talk: Conversation) -> bool:
    stuck = talk.errands.stuck
    if is_never_mind(line.words) or is_no(line.words):
        line.meaning = "no"
        if stuck:
            advise(stuck, None, talk)
        elif talk.errands.working:
            halt(talk)
        elif is_no(line.words) and talk.last_moves:
            talk.say("Tell me what you meant, and I will put it right")
        else:
            talk.say("All right")
    elif is_yes(line.words):
        line.meaning = "yes"
        talk.say("Tell me what to pick up or put down next" if stuck else "I am listening")
    elif not line.gist:
        talk.say("I am listening")
    else:
        return False
    return True
