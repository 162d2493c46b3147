"""This package is the playbook: the named techniques that a person can learn.

Each technique is a small function of what one seat can see. It returns a move, or None if it does
not apply. A "boss" is a card that nothing still out in its suit can beat, and a "side suit" is any
suit but spades.
"""
