"""This package keeps what lasts between runs: the SQLite log, the coach's cache and settings."""
