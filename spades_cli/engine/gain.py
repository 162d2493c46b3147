"""A gain says by how much one move beats another, and how sure that is."""

from typing import NamedTuple

STANDARD_ERRORS = 2.0
"""One action's lead over another is trusted to within this many standard errors either way."""
TRIFLE = 0.5
"""A gain of this many points or fewer does not matter."""


class Gain(NamedTuple):
    """A gain is the points by which one action beats another, with their standard error."""

    points: float
    error: float

    @property
    def at_least(self) -> float:
        """This is the lower confidence bound of the gain."""
        return self.points - STANDARD_ERRORS * self.error

    @property
    def at_most(self) -> float:
        """This is the upper confidence bound of the gain."""
        return self.points + STANDARD_ERRORS * self.error

    @property
    def is_trifle(self) -> bool:
        """The gain is too small to matter."""
        return self.points <= TRIFLE

    @property
    def is_sure(self) -> bool:
        """The gain is large enough to matter, and too large to be sampling noise."""
        return self.at_least > 0 and not self.is_trifle
