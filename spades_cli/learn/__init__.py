"""This package holds the courses on the rules and on strategy, and the practice puzzles."""
