"""This package keeps what lasts between runs of the program.

That is the log (an SQLite file of every match), a cache of the coach's results, and the settings.
"""
