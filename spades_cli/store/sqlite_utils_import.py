"""This module imports sqlite-utils without NumPy, which would slow every command."""

import sys
from threading import get_ident

__all__ = ["Database", "Migrations"]


class _Unwanted:
    """This import finder hides NumPy and pandas from one thread.

    sqlite-utils loads them wherever they are installed, for column types that we never use. That
    would be a third of a quick command's time. Another thread may need NumPy meanwhile.
    """

    thread: int | None = get_ident()

    @classmethod
    def find_spec(cls, name: str, *_: object) -> None:
        if name in ("numpy", "pandas") and get_ident() == cls.thread:
            raise ModuleNotFoundError(name)


sys.meta_path.insert(0, _Unwanted)
try:
    from sqlite_utils import Database, Migrations
finally:
    _Unwanted.thread = None  # Taking it off the list could upset an import that is under way.
