"""The messages between nodes, one module for each sender.

Import a message from its sender's module. Importing this package makes every kind decodable.
"""

import importlib
import pkgutil

from sal_ros.messages.envelope import Hello, Message, MessageError, decode, encode, new_id

__all__ = ["Hello", "Message", "MessageError", "decode", "encode", "new_id"]

for _sender in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_sender.name}")
