"""A computer player takes a seat's view and returns an action.

This package has the built-in players, and the arena in which they meet outside programs.
"""
