"""The Solver's trees of rewarded sequences (thesis, 4.5.1)."""

from collections.abc import Iterator

from sal_ros.rules.sequences import Symbols


class SequenceTree:
    """Sequences by their shared starts, with what each action earned after them.

    Each edge is one symbol. Given reversed sequences, it is a suffix tree.
    """

    __slots__ = ("children", "rewards")

    def __init__(self) -> None:
        self.children: dict[str, SequenceTree] = {}
        self.rewards: dict[str, float] = {}

    def insert(self, sequence: Symbols, action: str, reward: float) -> None:
        node = self
        for symbol in sequence:
            if symbol not in node.children:
                node.children[symbol] = SequenceTree()
            node = node.children[symbol]
        node.rewards[action] = reward

    def starting_with(self, start: Symbols) -> Iterator[tuple[Symbols, str, float]]:
        """Each stored sequence with this start, its action and its reward."""
        path = self._path(start)
        pending = [(start, path[-1])] if len(path) > len(start) else []
        while pending:
            sequence, node = pending.pop()
            for action, reward in node.rewards.items():
                yield sequence, action, reward
            pending += [((*sequence, s), child) for s, child in reversed(node.children.items())]

    def closest(self, sequence: Symbols) -> tuple[int, Iterator[Symbols]]:
        """The longest start that a stored sequence shares with others: its length, and those."""
        path = self._path(sequence)
        forks = (
            depth for depth, node in enumerate(path) if len(node.children) + bool(node.rewards) > 1
        )
        shared = max(forks, default=0)
        others = (other for other, _, _ in self.starting_with(sequence[:shared]))
        return shared, (other for other in others if other != sequence)

    def _path(self, sequence: Symbols) -> list["SequenceTree"]:
        path = [self]
        for symbol in sequence:
            if symbol not in path[-1].children:
                break
            path.append(path[-1].children[symbol])
        return path
