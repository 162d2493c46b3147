"""This package has the play screen, and the match and the room that lie behind it."""
