"""This module defines `Button`, with which any message or page suggests what to do next."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Button:
    """A button suggests something that the user can do, with a label and the text to type for it.

    A web page draws it to be tapped. A terminal says what to type or, if that text does not work on
    the current screen, which shell command does the same.
    """

    label: str
    words: str
    key: str = ""
    """Pressing this key has the same effect as choosing the button."""
    works_here: bool = False
    """This is true if the screen that shows the button understands the text that it sends."""
    detail: str = ""
    """A page shows this in smaller letters, under the label."""
    icon: str = ""
    """This names the small picture that a page draws with the label, from `static/icons.js`."""
    section: str = ""
    """This is the heading under which a page's menu lists the button."""
    is_main: bool = False
    """This is true if a page should make the button stand out, as the likeliest choice."""
    type: str = "Button"
    """This tag marks the object as a button in JSON, where it is mixed with text and tables."""
