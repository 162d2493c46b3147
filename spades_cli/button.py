"""Anything that suggests a next step, from a refusal to a rule's page, offers it as a button."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Button:
    """A button offers something to do, by the words that do it.

    A page draws it to be tapped. A terminal says what to type or, if the words do not work where
    the user is, which shell command does the same.
    """

    label: str
    words: str
    key: str = ""
    """Pressing this key sends the words too."""
    works_here: bool = False
    """The driver sets this if the screen on which the button is shown understands its words."""
    type: str = "Button"
    """This tells a button from the other blocks of a panel, in JSON."""
