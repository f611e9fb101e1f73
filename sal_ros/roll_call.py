"""How a node learns that the others hear it, since DDS drops what is sent before they do."""

from collections.abc import Iterable

from sal_ros.messages import Hello


class RollCall:
    def __init__(self, node: str, peers: Iterable[str]) -> None:
        self._node = node
        self._peers = frozenset(peers) - {node}
        self._latest: dict[str, Hello] = {}
        self._owed = True

    @property
    def settled(self) -> bool:
        """Every peer has heard this node, and the other way round."""
        return all(
            peer in self._latest and self._node in self._latest[peer].heard for peer in self._peers
        )

    @property
    def complete(self) -> bool:
        """Every node hears every other."""
        return self.settled and all(self._latest[peer].settled for peer in self._peers)

    def hear(self, hello: Hello) -> None:
        if hello.node in self._peers:
            was_settled = self.settled
            self._latest[hello.node] = hello
            self._owed |= not (was_settled and hello.settled)

    def due(self) -> Hello | None:
        """The greeting to send now, while this node or a peer is still unsure."""
        if self.settled and not self._owed:
            return None
        self._owed = False
        return Hello(node=self._node, heard=tuple(sorted(self._latest)), settled=self.settled)
