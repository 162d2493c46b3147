"""Rewinds make a match a tree: one live line of play, and the lines that were left behind."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Node(Generic[T]):
    """A node is one item of a line, linked to the item before it."""

    item: T
    seq: int
    """This is the number of the last event that the item stands for."""
    parent: "Node[T] | None"


class Branches(Generic[T]):
    """Branches hold every line of a match.

    Line 0 is the live one. The abandoned ones are numbered from 1, oldest first.
    """

    def __init__(self) -> None:
        self.live: list[Node[T]] = []
        self._abandoned: list[Node[T] | None] = []

    @property
    def abandoned(self) -> int:
        return len(self._abandoned)

    def add(self, item: T, seq: int) -> None:
        self.live.append(Node(item, seq, self.live[-1] if self.live else None))

    def rewind(self, to: int) -> None:
        self._abandoned.append(self.live[-1] if self.live else None)
        while self.live and self.live[-1].seq > to:
            self.live.pop()

    def line(self, number: int) -> list[Node[T]]:
        if not number:
            return self.live
        nodes, node = [], self._abandoned[number - 1]
        while node:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def forks(self, number: int) -> dict[int, list[int]]:
        """Return the other lines that part from this one, by the index of the node at the fork."""
        place = {node.seq: index for index, node in enumerate(self.line(number))}
        forks: dict[int, list[int]] = {}
        for other, node in enumerate([*self.live[-1:], *self._abandoned]):
            while node and node.seq not in place:
                node = node.parent
            if node and other != number:
                forks.setdefault(place[node.seq], []).append(other)
        return forks
