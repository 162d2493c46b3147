"""These functions write bytes as letters that can be pasted, with a checksum against mistyping."""

from base64 import b32decode, b32encode
from zlib import crc32


def sealed(data: bytes) -> str:
    """Return the bytes and their CRC-32 checksum in base 32, in lower case."""
    return b32encode(data + crc32(data).to_bytes(4)).decode().lower().rstrip("=")


def unsealed(letters: str) -> bytes:
    """Return the bytes that `sealed` wrote. Raise `ValueError` if any letter is wrong or lost."""
    data = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)[:-4]
    if sealed(data) != letters:
        raise ValueError("The checksum fails.")
    return data
