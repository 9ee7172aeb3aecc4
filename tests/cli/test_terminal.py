import os
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")
GEARART = [sys.executable, "-m", "gearart"]
DRAW = [*GEARART, "draw", "spiro"]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("draw spiro --ring 39989 --wheel 19997 -o kept.svg", b"Drawing"),
        ("draw spiro --ring 2003 --wheel 997 -o kept.svg -o a.png --dpi 600", b"Writing"),
        ("animate spiro --seconds 60 -o kept.svg -o a.gif", b"Filming"),
    ],
)
def test_long_work_shows_progress_and_stops_on_ctrl_c(folder, words, label):
    (folder / "kept.svg").write_text("old")
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*GEARART, *words.split()],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while label not in shown:
        shown += os.read(screen, 4096) or pytest.fail("no progress was shown")
    process.send_signal(signal.SIGINT)
    while b"Stopped." not in shown:
        shown += os.read(screen, 4096) or pytest.fail("it did not say that it stopped")
    assert process.wait() == 130
    os.close(screen)
    assert b"Traceback" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")  # the cursor is back
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"kept.svg": "old"}


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    process = subprocess.run([*DRAW, "-o", "-"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert process.stderr == b""


def test_a_full_disk_leaves_the_old_file(folder):
    def shrink_the_disk():
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (folder / "kept.svg").write_text("old")
    process = subprocess.run(
        [*DRAW, "-o", "kept.svg"], capture_output=True, text=True, preexec_fn=shrink_the_disk
    )
    assert process.returncode == 2 and process.stderr.startswith("Error: output: cannot write")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"kept.svg": "old"}


def test_workers_can_be_stopped_in_the_middle_of_a_result():
    program = """
import time
from gearart.tools.workers import process_map
with process_map(2, 40) as mapped:
    print(len(next(mapped(bytes, [30_000_000] * 40))))
    time.sleep(0.1)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30)
    assert (done.stdout.strip(), done.stderr) == (b"30000000", b"")


def test_workers_end_with_a_parent_that_is_killed():
    script = """
import os, signal
from gearart.tools.workers import process_map
with process_map(2, 2) as mapped:
    print(*mapped(abs, [-1, -2]), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""
    # The workers share this pipe, so it closes only when the last of them has gone.
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert process.stdout == b"1 2\n"
