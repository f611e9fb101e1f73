"""How a node learns that the others hear it, since DDS drops what is sent before they do."""

from collections.abc import Iterable

from sal_ros.messages import Hello, new_id
from sal_ros.messages.envelope import Restarted


class Handshake:
    """It knows a node by its life, so it also tells when one has started again."""

    def __init__(self, node: str, peers: Iterable[str]) -> None:
        self.life = new_id()
        self._node = node
        self._peers = frozenset(peers) - {node}
        self._latest: dict[str, Hello] = {}
        self._restarted: set[str] = set()
        self._owed = True
        self.urgent = False
        """A peer waits for a greeting to tell it something new, so that should not wait."""

    def knows_me(self, peer: str) -> bool:
        """Whether the peer speaks to this life of the node, rather than to an earlier one."""
        return peer in self._latest and self.life in self._latest[peer].heard

    @property
    def missing(self) -> list[str]:
        """The peers that have not answered yet."""
        return sorted(peer for peer in self._peers if not self.knows_me(peer))

    @property
    def settled(self) -> bool:
        """Every peer has heard this node, and the other way round."""
        return not self.missing

    @property
    def complete(self) -> bool:
        """Every node hears the present life of every other."""
        lives = {hello.life for hello in self._latest.values()}
        return self.settled and all(
            hello.settled and lives <= {hello.life, *hello.heard} for hello in self._latest.values()
        )

    def hear(self, hello: Hello) -> list[Restarted]:
        """Take in a greeting, and return the restarts that it is the first news of."""
        if hello.node not in self._peers:
            return []
        was_settled, before = self.settled, self._latest.get(hello.node, hello)
        is_new = hello.node not in self._latest or before.life != hello.life
        self._latest[hello.node] = hello
        self._owed |= not (was_settled and hello.settled)
        unaware = self.life not in hello.heard
        self.urgent |= unaware or is_new or self.settled != was_settled
        restarted = [hello.node] if before.life != hello.life else []
        if self.life in hello.restarted and self._node not in self._restarted:
            restarted.append(self._node)
        self._restarted.update(restarted)
        return [Restarted(node=node) for node in restarted]

    def due(self) -> Hello | None:
        """The greeting to send now, while this node or a peer is still unsure."""
        self.urgent = False
        if self.settled and not self._owed:
            return None
        self._owed = False
        lives = {peer: hello.life for peer, hello in self._latest.items()}
        return Hello(
            node=self._node,
            life=self.life,
            heard=tuple(lives.values()),
            settled=self.settled,
            restarted=tuple(life for peer, life in lives.items() if peer in self._restarted),
        )
