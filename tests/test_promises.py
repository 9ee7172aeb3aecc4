import subprocess
import sys

import gearart
from tests import promises
from tests.manual import ROOT


def test_no_public_name_or_flag_is_lost():
    assert promises.kept() - promises.names_and_flags() - {*promises.members()} == set()


def test_no_name_or_flag_becomes_public_by_accident():
    assert promises.names_and_flags() - promises.kept() == set(), "run python -m tests.promises"


def test_the_manual_names_all_that_is_public():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in gearart.__all__ if name not in manual] == []


def test_names_load_on_first_use():
    script = (
        "import sys, gearart; assert 'numpy' not in sys.modules; assert 'draw' in dir(gearart);"
        "from gearart import *; Spiro(); assert not hasattr(gearart, 'Spyro')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
