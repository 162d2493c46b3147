"""A file is written atomically: either all of it is written, or nothing changes."""

import errno
import os
import shutil
from pathlib import Path

from spades_cli.errors import SpadesError


def write_whole(path: Path, data: bytes) -> None:
    """Write all the data to the file, or raise a `SpadesError` and leave the file as it was."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or device has no contents to lose.
            path.write_bytes(data)
        else:
            _replace_atomically(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise SpadesError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error


def _replace_atomically(path: Path, data: bytes) -> None:
    """Write a temporary file beside the target, with its permissions, and rename it into place."""
    draft = path.with_name(f".spades-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if os.path.lexists(path):
                shutil.copymode(path, draft)
                # A rename would replace even a read-only file, so check for permission here.
                if not os.access(path, os.W_OK):
                    raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
