"""This package has the screen on which a match is played, and what keeps the match going."""
