import pytest

from spades_cli.store.log import Log
from spades_cli.store.schema import LATEST, migrations
from spades_cli.store.sqlite_helpers import StorageError


def test_a_flipped_bit_in_the_schema_is_called_damage(tmp_path):
    path = tmp_path / "log.db"
    Log(path).db.close()
    path.write_bytes(path.read_bytes().replace(b"BEFORE DELETE", b"BEFORE \xc4ELETE"))
    with pytest.raises(StorageError, match="it is damaged"):
        Log(path)


def test_the_newest_migration_is_the_one_that_a_newer_log_is_told_by(log):
    assert max(each.name for each in migrations.applied(log.db)) == LATEST
