"""This package paints panels with Rich, for line mode and for the full-screen table."""
