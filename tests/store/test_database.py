import pytest

from spades_cli.store.database import StorageError, open_database


def test_a_flipped_bit_in_the_schema_is_called_damage(tmp_path):
    path = tmp_path / "log.db"
    open_database(path).close()
    path.write_bytes(path.read_bytes().replace(b"BEFORE DELETE", b"BEFORE \xc4ELETE"))
    with pytest.raises(StorageError, match="it is damaged"):
        open_database(path)
