"""A computer player takes what one seat can see, and returns an action.

This package has the built-in players. It also has the arena, which measures them against each other
and against outside programs.
"""
