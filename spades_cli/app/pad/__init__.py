"""This package has the screens of the score pad, for a match that is played with real cards."""
