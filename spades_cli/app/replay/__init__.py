"""This package has the screens that step through a past match, and that try other moves in it."""
