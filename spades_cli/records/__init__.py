"""This package reads and writes what people type and send: moves, rule sets and whole hands.

Whatever its file format, a hand is read into a `Record`: a list of deals and moves, each of which
has been checked against the rules.
"""
