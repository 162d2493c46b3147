"""This package holds the subcommands of `spades`, such as `play` and `review`.

Each does little itself, and puts off slow imports until it runs, so that the program starts fast.
"""
