"""This package reads and writes what people type and send: moves, rule sets and whole hands.

Every format of hand is read into a `Record`, which the rules have checked move by move.
"""
