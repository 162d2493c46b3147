"""This package turns the game, and what the coach says of it, into plain data to be painted.

`frame`, `scene` and `panels` define that data, and are all that a front end knows. The other
modules build it.
"""
