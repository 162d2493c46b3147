"""The two courses, the puzzles, and the schedule that brings puzzles back."""
