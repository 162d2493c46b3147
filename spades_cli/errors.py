"""Every failure that a user should be told about is raised as a `SpadesError`."""


class SpadesError(Exception):
    """Something was refused or failed. The message tells the user what, where and why."""
