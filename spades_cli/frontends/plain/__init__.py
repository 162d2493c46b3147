"""The line mode, for pipes and screen readers."""
