"""Every failure that a user should be told about is raised as a `SpadesError`."""

from spades_cli.button import Button


class SpadesError(Exception):
    """Something was refused or failed. The message tells the user what, where and why."""

    def __init__(self, message: object = "", button: Button | None = None) -> None:
        super().__init__(message)
        self.button = button
        """This button suggests what the user can do about the error, if anything would help."""
