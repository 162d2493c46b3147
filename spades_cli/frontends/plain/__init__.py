"""The line mode prints plain lines, for pipes and screen readers."""
