"""This package turns the game and the coach's advice into plain data, ready to be displayed.

The modules `frame`, `scene` and `panels` define that data, which is all that a terminal or a
browser is given. The other modules build it.
"""
