"""This package holds the two courses, the puzzles, and the schedule that brings puzzles back."""
