"""This package writes the English about moves, rules and techniques.

Its text is only for people to read: no other code works anything out from it.
"""
