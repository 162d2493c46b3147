"""Writing a file whole, or not at all."""

import errno
import os
import shutil
from pathlib import Path

from spades_cli.errors import SpadesError


def write_whole(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or device, which has nothing to lose
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise SpadesError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".spades-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if os.path.lexists(path):
                shutil.copymode(path, draft)
                if not os.access(path, os.W_OK):  # a rename would not ask
                    raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
