"""This module keeps a match's history as a tree, which branches wherever moves were undone.

A line is one path through the tree from the start of the match. The live line is the one being
played, and an abandoned line ends in moves that were undone.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Node(Generic[T]):
    """A node is one entry in a match's history, such as a move, linked to the entry before it."""

    item: T
    seq: int
    """This is the number, within the match, of the last saved event that belongs to this entry."""
    parent: "Node[T] | None"


class Branches(Generic[T]):
    """This holds a match's history, including the moves that were taken back.

    Each sequence of moves from the start of the match is called a line. Line 0 is the one being
    played. Every undo leaves an abandoned line behind, and those are numbered from 1, oldest first.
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
        """Return the points at which other versions of the match branch off from this one.

        Each undo makes another numbered version, or line. The result maps the index of the last
        move that they have in common to the numbers of the lines that branch off there.
        """
        place = {node.seq: index for index, node in enumerate(self.line(number))}
        forks: dict[int, list[int]] = {}
        for other, node in enumerate([*self.live[-1:], *self._abandoned]):
            while node and node.seq not in place:
                node = node.parent
            if node and other != number:
                forks.setdefault(place[node.seq], []).append(other)
        return forks
