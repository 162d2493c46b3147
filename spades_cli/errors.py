"""The failure that users are told about in one plain message."""


class SpadesError(Exception):
    """Something was refused or failed; the text says what, where and why."""
