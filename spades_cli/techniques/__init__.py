"""This package holds the techniques: named rules of thumb for Spades that a person can learn.

Each technique is a small function of what one player can see. It returns a move, or None if it does
not apply. Tried in order, they make up the "playbook". A "boss" is a card that no card of its suit
in the other hands can beat, and a "side suit" is any suit but spades.
"""
