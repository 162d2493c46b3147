"""This package has the replay screen, which is also the review, and what leads from it."""
