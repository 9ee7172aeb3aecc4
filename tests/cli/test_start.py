"""What the command loads, and what it offers before a verb runs."""

import subprocess
import sys

import pytest

LOADED = "import sys; from gearart.cli import _run; _run(sys.argv[1:]); print(*sys.modules)"


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--help", {"numpy", "shapely"}),
        ("draw spiro --caption recipe -o a.svg", {"scipy", "vpype", "PIL", "rich", "gearart.api"}),
        ("draw spiro --ring 96 -o a.svg", {"importlib.metadata", "ssl", "gearart.kinds.rotors"}),
        ("draw guilloche --preset border", {"scipy", "PIL", "gearart.geometry.tone"}),
        ("draw gallery:nested-lace", {"gearart.kinds.spiro", "gearart.kinds.geared.rules"}),
    ],
)
def test_only_what_is_needed_is_loaded(folder, words, unwanted):
    printed = subprocess.check_output([sys.executable, "-c", LOADED, *words.split()], text=True)
    assert "click" in printed.split() and not unwanted & {*printed.split()}


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("t", "trace tune"),
        ("draw s", "sphere spiro star.toml"),
        ("draw nested --dr", "--drive"),
        ("draw rotors --dr", ""),
        ("draw rig --preset s", "sims"),
        ("find --kit w", "wild-gears"),
        ("draw spiro --page le", "letter legal"),
    ],
)
def test_tab_completes(cli, folder, monkeypatch, line, offered):
    (folder / "star.toml").touch()
    monkeypatch.setenv("_GEARART_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"gearart {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert cli("").out.split() == [f"plain,{word}" for word in offered.split()]


def test_the_completion_script_is_for_the_shell_in_use(cli, monkeypatch):
    monkeypatch.setenv("SHELL", "/usr/bin/fish")
    assert "_GEARART_COMPLETE=fish_complete" in cli("completion").out
    assert cli("completion ksh").status == 2


def test_a_mistyped_verb_gets_the_nearest(cli):
    assert cli("drwa spiro") == (2, "", "Error: 'drwa' is not a verb; did you mean draw?\n")


def test_ctrl_c_while_a_verb_loads(cli, monkeypatch):
    def interrupted(name):
        raise KeyboardInterrupt

    monkeypatch.setattr("gearart.cli.import_module", interrupted)
    status, _, err = cli("draw spiro")
    assert (status, err.strip()) == (130, "Stopped.")


def test_svgwrite_still_validates_and_urllib_works_after_a_fast_start():
    script = """
from gearart.cli.fast_start import import_svgwrite
import_svgwrite()
import svgwrite, urllib.request
assert isinstance(urllib.request.Request, type)
svgwrite.Drawing().path(d="M0 0L1 1").tostring()
svgwrite.Drawing().path(d="nonsense").tostring()
"""
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "TypeError: 'nonsense' is not a valid value" in error
