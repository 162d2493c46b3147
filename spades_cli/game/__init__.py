"""This package holds the rules of Spades, as pure functions over immutable values.

It imports only the standard library. Start at `match`, which runs a match, and at `table`, which
holds what the players can see.
"""
