"""The messages between nodes, one module for each sender.

Import a message from its sender's module. Importing this package makes every kind decodable.
"""

from sal_ros.messages import decision, dialogue, executor, guard, memory, perception, speech
from sal_ros.messages.envelope import Hello, Message, MessageError, decode, encode, new_id

__all__ = [
    "Hello",
    "Message",
    "MessageError",
    "decision",
    "decode",
    "dialogue",
    "encode",
    "executor",
    "guard",
    "memory",
    "new_id",
    "perception",
    "speech",
]
