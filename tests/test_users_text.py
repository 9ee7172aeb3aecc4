"""Titles and pen names stay text, and stay where they are put."""

import os
import subprocess
import sys

import pytest

import gearart
from gearart.design.command import as_command

TEXTS = ["../../up", "/tmp/x", "..\\..\\c:", "=cmd|'a'!A1 $(x) `y`", "墨 синий أزرق 🖋", "</g>]]>&"]


@pytest.mark.parametrize("text", TEXTS)
def test_a_name_survives_and_steers_no_file(folder, text):
    (out := folder / "a" / "b").mkdir(parents=True)
    pens = [gearart.Pen("red", name=text), "blue"]
    drawing = gearart.draw("spiro", ring=5, wheel=3, title=text, pens=pens)
    drawing.save(out / "x.svg", per_pen=True)
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path.parent for path in files] == [out, out]
    assert all(gearart.load(path) == drawing.design for path in files)


def test_any_letter_prints_where_output_has_a_windows_code_page(folder):
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    words = [sys.executable, "-m", "gearart", "info", "spiro", "--pens", "Czerwień=red"]
    assert "Czerwień" in subprocess.check_output(words, env=env).decode()


def test_a_command_to_copy_has_no_quotes_that_cmd_keeps():
    words = ["gearart", "--title", "Zoë's <b> & co", "--pens", "#123,red", "--arm", "9@-1", "-3"]
    command = as_command(words)
    assert command == 'gearart --title "Zoë\'s <b> & co" --pens "#123,red" --arm 9@-1 -3'
    echoed = subprocess.check_output(["sh", "-c", rf"printf '%s\n' {command}"]).decode()
    assert echoed.splitlines() == words
    assert not any(as_command([text]) for text in ("$HOME", "100%", 'a"b', "`a`", "Hi!"))


def test_a_title_that_looks_like_a_checksum_is_kept(folder):
    title = 'a data-gearart="0123abcd" b'
    gearart.draw("spiro", ring=5, wheel=3, title=title).save("a.svg")
    assert f"<title>{title}</title>" in (folder / "a.svg").read_text()
