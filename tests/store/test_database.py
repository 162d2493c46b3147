import pytest

from spades_cli.store.database import StorageError, is_current
from spades_cli.store.log import Log


def test_a_flipped_bit_in_the_schema_is_called_damage(tmp_path):
    path = tmp_path / "log.db"
    Log(path).db.close()
    path.write_bytes(path.read_bytes().replace(b"BEFORE DELETE", b"BEFORE \xc4ELETE"))
    with pytest.raises(StorageError, match="it is damaged"):
        Log(path)


def test_a_new_log_needs_no_migration_when_it_is_next_opened(log):
    assert is_current(log.db)
