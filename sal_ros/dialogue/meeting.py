"""What the humanoid reports."""

from sal_ros.dialogue.conversation import Conversation
from sal_ros.messages import Message


def follow(message: Message, talk: Conversation) -> None:
    outing = talk.outings.open.get(message.id)
    if outing and isinstance(message, outing.reply):
        del talk.outings.open[message.id]
        talk.line = outing.line
        outing.then(message)
