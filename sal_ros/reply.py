"""What the robot has to say, before `sal_ros.language` has made English of it."""

from typing import Any

from sal_ros.errors import SalError


class Reply:
    """A kind of sentence, and the values that fill it."""

    def __init__(self, kind: str, /, **parts: Any) -> None:
        self.kind = kind
        self.parts = parts

    def __repr__(self) -> str:
        return f"Reply({self.kind!r}, {self.parts})"


class RefusedError(SalError):
    """A line is not understood, or asks for what cannot be. `reply` says why."""

    def __init__(self, kind: str, /, **parts: Any) -> None:
        super().__init__(kind)
        self.reply = Reply(kind, **parts)

    @classmethod
    def of(cls, reply: Reply) -> "RefusedError":
        return cls(reply.kind, **reply.parts)
