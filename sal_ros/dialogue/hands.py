"""Which hand the robot is to use."""

from collections.abc import Container

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Script, Stage
from sal_ros.innerese import Expr
from sal_ros.language.intents import Part
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.state import World


def hand_meant(said: Container[str], world: World, talk: Conversation) -> Expr | None:
    """By the labels of a `handed` frame; None for either. Raises RefusedError."""
    side = next((it for it in ("left", "right") if it in said), "")
    if side and (side, "gripper") not in world.grippers:
        raise RefusedError("no-such-hand", side=side, hands=world.grippers)
    if not (side or "other" in said):
        return None
    in_use = {world.supports[it] for it in world.held} or {talk.hand or ""}
    meant = [(side, "gripper")] if side else [it for it in world.grippers if it not in in_use]
    if "unused" in said:
        meant = [it for it in world.grippers if it not in meant]
    if not world.grippers[1:]:
        raise RefusedError("no-such-hand", side="other", hands=world.grippers)
    if len(meant) != 1:
        raise RefusedError("left-or-right")
    return meant[0]


def preferring(hand: Expr | None, talk: Conversation) -> Stage:
    """From then on, that hand is used, or either."""

    def run(_stage: Stage) -> Script[bool]:
        talk.hand = hand
        yield Reply("using-hand", hand=hand) if hand else Reply("either-hand")
        return True

    return Stage(run)


def tell_hand(_part: Part, talk: Conversation) -> Script[None]:
    talk.check_arms()
    talk.now.meaning = "hand"
    yield Reply("hand-in-use", hand=talk.hand) if talk.hand else Reply("any-hand-in-use")
