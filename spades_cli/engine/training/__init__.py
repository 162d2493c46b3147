"""This package trains the shipped networks, mostly by self-play. It needs the `train` extra."""
