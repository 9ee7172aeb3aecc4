import errno
import os
import signal
import subprocess
import sys

import pytest

from gearart import GearartError
from gearart.tools.saving.atomic import apply, check_writable


@pytest.mark.parametrize(
    ("failure", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left"), GearartError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_no_litter(folder, monkeypatch, failure, seen):
    def fail(descriptor):
        raise failure

    (folder / "a.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        apply([(folder / "a.svg", b"new")])
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.svg": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_links_and_modes_are_kept(folder):
    real, link = folder / "real.svg", folder / "link.svg"
    real.touch(mode=0o600)
    link.symlink_to(real)
    apply([(link, b"new")])
    assert (link.is_symlink(), real.read_text()) == (True, "new")
    assert real.stat().st_mode & 0o777 == 0o600


def test_unwritable_paths_are_refused(folder, monkeypatch):
    (folder / "folder.svg").mkdir()
    (folder / "locked.svg").touch()
    # Permissions do not bind the superuser, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "locked.svg")
    for name, message in {
        "folder.svg": "it is a folder",
        "locked.svg": "it is read-only",
        "locked.svg/a.svg": "folder does not exist",
        "x" * 300 + ".svg": "too long",
    }.items():
        with pytest.raises(GearartError, match=message):
            check_writable(folder / name)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failing_last_file_leaves_all_as_they_were(folder, monkeypatch, step):
    old = {"a": "old", "gone": "old", "z": "old"}
    for name, text in old.items():
        (folder / name).write_text(text)
    real, calls = getattr(os, step), []

    def failing(*args):
        calls.append(args)
        if len(calls) == {"fsync": 3, "replace": 6}[step]:
            raise OSError(errno.ENOSPC, "No space left")
        real(*args)

    monkeypatch.setattr(os, step, failing)
    changes = {"a": b"new", "gone": None, "fresh": b"new", "z": b"new"}
    with pytest.raises(GearartError, match="z': No space left"):
        apply((folder / name, data) for name, data in changes.items())
    assert {path.name: path.read_text() for path in folder.iterdir()} == old


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_process_and_leaves_no_litter(folder, name):
    (folder / "a.svg").write_text("old")
    script = (
        f"import os, signal, gearart; signal.signal(signal.{name}, signal.SIG_DFL)\n"
        f"os.fsync = lambda file: signal.raise_signal(signal.{name})\n"
        "gearart.draw('spiro').save('a.svg')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -getattr(signal, name)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.svg": "old"}
