"""All that a page can do to the robot."""

import asyncio
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from sal_ros.messages.console import Pointing, Retraction
from sal_ros.messages.decision import Ruling

PATIENCE = 3.0
"""Seconds that the guard may take to answer."""


class Reply(NamedTuple):
    success: bool
    text: str


class Controls(Protocol):
    """Each sends at once, from whichever thread calls it."""

    def say(self, text: str) -> bool:
        """Whether any node is there to hear it."""

    def send(self, message: Ruling | Pointing | Retraction) -> None: ...

    def stop(self) -> Future[Reply]: ...

    def enable(self, armed: bool) -> Future[Reply]: ...


async def guards_reply(pending: Future[Reply]) -> Reply:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(pending), PATIENCE)
    except TimeoutError:
        return Reply(False, "The guard does not answer.")
