"""Nothing that the program writes can cost the user a file."""

import os
import stat

import pytest

from spades_cli.records.hand_files import bundled_hands
from tests.support import begin, play_on, refused, spades, spades_process

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, limits and permissions")
OURS = ["spades.db", "spades.db-wal", "settings.toml", "reviews.db", "presets/new.toml"]


@pytest.mark.parametrize("name", OURS)
@pytest.mark.parametrize("force", [[], ["--force"]])
def test_the_programs_own_files_are_never_an_output(log, home, name, force):
    seq = play_on(begin(log), 14).timeline.seq
    ran = spades("export", "-o", home / ".." / "home" / name, *force)
    refused(ran, "own files")
    assert "--force" not in ran.err
    assert log.timeline(1).seq == seq


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_nor_by_a_link(log, home, tmp_path, link):
    link(home / "spades.db", tmp_path / "hand.toml")
    (tmp_path / "folder").symlink_to(home)
    for path in (tmp_path / "hand.toml", tmp_path / "folder" / "settings.toml"):
        refused(spades("export", "set", "-o", path, "--force"), "own files")


def test_nor_is_a_bundled_hand():
    refused(spades("export", "set", "-o", bundled_hands()["set"].with_stem("mine")), "own files")


@posix
@pytest.mark.parametrize("name", ["old.toml", "settings.toml"])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(home, name):
    import resource

    (home / name).write_text(old := "# mine\n" * 50)
    command = ("export", "set", "-o", home / name, "--force")
    ran = spades_process(
        *(("config", "felt", "red") if name == "settings.toml" else command),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    refused(ran, "Cannot write", name)
    files = {path.name: path.read_text() for path in home.iterdir()}
    assert files == {name: old}


@posix
def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real.toml").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.toml").symlink_to(real)
    spades("export", "set", "-o", link, "--force")
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o600)
    assert real.read_text("utf-8") == spades("export", "set").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_changing_a_setting_changes_nothing_else(home, encoding):
    text = '# Café\nPlay-Forced = "on"  # saves time\n\n# felt = "blue"\n'
    (home / "settings.toml").write_bytes(text.encode(encoding))
    spades("config", "play_forced", "off")
    spades("config", "pace", "fast")
    now = (home / "settings.toml").read_text("utf-8")
    assert now == text.replace('"on"', '"off"') + 'pace = "fast"\n'
