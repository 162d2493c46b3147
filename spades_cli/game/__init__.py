"""This package holds the rules of Spades, as pure functions over immutable values.

It imports only the standard library. Start with `match.py`, which runs a match, and `table.py`,
which holds what the players can see.
"""
