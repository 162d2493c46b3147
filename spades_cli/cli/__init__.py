"""This package has the commands. Each stays thin, and imports what is heavy only when it runs."""
