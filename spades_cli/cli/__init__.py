"""The commands. Each stays thin, and imports what is heavy only when it runs."""
