"""Kinds from other packages, found by their entry points as an installed package's would be."""

import json
import sys
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from vpype_cli import cli as vpype_main

import gearart
from gearart import GearartError
from gearart.kinds import registry
from tests.measure import farthest, svg_lines
from tests.studio.asking import ask, bare, controls

SCENE = "def scene(self, n): return lambda t: gearart.Scene([gearart.{}])"
HEAD = "import numpy as np\nimport gearart; from fractions import Fraction\n"
STAR = """
class Star(gearart.Machine):
    kind = "star"
    points: int = gearart.param("How many points.", default=5, least=3)

    def build_curves(self):
        def at(t):
            return (30 + 10 * np.cos(self.points * t)) * np.exp(1j * t)

        return (gearart.Curve(at, span=(0, 2 * np.pi), turns=self.points + 1, closed=True),)
"""


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Installs a package whose entry point `name` is the class Star in `code`."""
    site, known, modules = tmp_path_factory.mktemp("site"), registry.all_kinds(), []
    monkeypatch.syspath_prepend(site)

    def forget():
        monkeypatch.setattr(registry, "_kinds", dict(known))
        registry._entry_points.cache_clear()
        registry._load.cache_clear()
        for module in modules:
            sys.modules.pop(module, None)

    def run(code=STAR, name="star"):
        modules.append(module := f"shapes_{len(modules)}")
        (site / f"{module}.py").write_text(HEAD + code)
        (info := site / f"{module}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[gearart.kinds]\n{name} = {module}:Star\n")
        monkeypatch.syspath_prepend(site)  # so that the new files are seen
        forget()
        return info

    run.forget = forget
    forget()
    yield run
    forget()


def test_a_star_draws_at_its_true_size_saves_and_reopens(install, cli, folder):
    install()
    assert cli("draw star --points 7 -o a.svg -o a.toml").status == 0
    (line,) = svg_lines((folder / "a.svg").read_text())
    radii = np.abs(line - (105 + 148.5j))
    assert (radii.min(), radii.max()) == pytest.approx((20, 40), abs=0.011)
    assert gearart.symmetry("a.svg").order == 7
    for source in ("a.svg", "a.toml"):
        install.forget()
        assert cli(f"draw {source} -o b.svg").status == 0
        assert (folder / "b.svg").read_bytes() == (folder / "a.svg").read_bytes()
    install.forget()
    assert "points: '2' is too small" in cli("draw a.svg --points 2").err


def test_a_star_sweeps_animates_and_explores(install, cli, folder):
    install()
    assert len(gearart.draw("star", sweep="points=3..8").layers[0].lines) == 6
    assert cli("animate star --seconds 1 --fps 5 --pixels 64 -o a.gif -o a.svg").status == 0
    assert Image.open(folder / "a.gif").n_frames == 6
    assert cli("explore star --count 4 --seed 1 --no-rank -o tries --workers 1")[::2] == (0, "")
    counts = {gearart.load(path).figures[0].machine.points for path in folder.glob("tries/*.toml")}
    assert len(counts) == 4
    assert len(gearart.explore("tries/001.toml", count=3, seed=1, rank=False)) == 3


def test_a_star_appears_in_help_vpype_and_the_studio(install, cli, folder):
    install()
    assert "star" in cli("draw --help").out and "How many points." in cli("draw star -h").out
    words = ["gearart", "star", "--points", "%3+3%", "write", "v.svg"]
    assert CliRunner().invoke(vpype_main, words).exit_code == 0
    assert gearart.symmetry("v.svg").order == 6
    found = controls(bare("star"))
    assert "star" in found["figure.1.kind"]["options"]
    assert (found["figure.1.points"]["min"], found["figure.1.points"]["step"]) == (3, 1)
    assert ask("play", design=bare("star"))["turns"] == 6
    assert ask("check", design=bare("star"))["words"] == "No rules to check"


def test_check_says_that_a_star_has_no_rules(install, cli):
    install()
    status, out, _ = cli("check star")
    assert status == 0 and "star has no rules" in out


def test_a_design_names_the_kind_that_is_not_installed(install, cli):
    info = install()
    cli("draw star -o a.svg -o a.toml")
    (info / "entry_points.txt").unlink()
    install.forget()
    for source in ("a.svg", "a.toml"):
        status, _, err = cli(f"draw {source} -o b.svg")
        assert status == 2 and "kind: 'star' is not installed; install the package" in err
    assert cli("draw a.svg --use lines -o b.svg").status == 0


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import nothing_of_this_name", "No module named 'nothing_of_this_name'"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        ("Star = 5", "not a subclass of gearart.Machine"),
        (STAR.replace("build_curves", "curves_"), "needs a kind and a build_curves"),
        (STAR.replace('"star"', '"spiro"'), "must be a new name"),
        (STAR.replace("points", "scene"), "Star.scene: is a name that gearart uses"),
        (STAR.replace("points: int", "points: list"), "Star.points: must be an int"),
        (STAR.replace("points: int", "points: list[int]"), "Star.points: must be an int"),
        (STAR.replace("default=5", "default=2"), "Star.points: 2 is too small"),
        (STAR.replace("least=3", "usual=5"), "Star.points: 5 is a list of 1"),
        (STAR.replace("points", "N"), "Star.N: must be in lower case"),
        (STAR + "    form: str = gearart.param('', default='c', choices=['a', 'b'])", "Star.form"),
        ("import dataclasses\n@dataclasses.dataclass" + STAR, "not dataclass"),
        (STAR.replace("points", "scale"), "has a parameter named scale"),
        (STAR.replace("30 + 10", "1 // 0 + 10"), "by zero, in shapes_0.py line 10"),
        (STAR.replace("(30 + 10", "(np.sqrt(t - 1) + 10"), "one finite complex number"),
        (STAR.replace("2 * np.pi", "6"), "marked closed, but its ends are"),
        (STAR.replace("(0, 2 * np.pi)", "(1, 1)"), "a span that runs forwards"),
        (STAR.replace("return (gearart", "(gearart"), "must return Curve objects"),
    ],
)
def test_a_broken_kind_harms_only_itself(install, cli, code, said):
    install(code)
    install(STAR.replace('"star"', '"sun"'), "sun")
    status, _, err = cli("draw star")
    assert status == 2 and said in err and err.count("\n") == 1
    assert cli("draw sun --points 4")[::2] == (0, "")
    assert cli("draw --ring 96 spiro --wheel 48")[::2] == (0, "")
    assert "spiro" in cli("draw --help").out
    assert "sun" in controls(bare("spiro"))["figure.1.kind"]["options"]


def test_a_kind_may_use_the_option_names_of_others(install, cli):
    extra = """
    ring: bool = gearart.param("A flag here, and a number in spiro.", default=False)
    count: int = gearart.param("Also an option of explore.", default=1)
    def build"""
    install(STAR.replace("\n    def build", extra))
    assert cli("draw star --ring --count 2 -o a.toml").status == 0
    assert gearart.load("a.toml").figures[0].machine.param_values() == {
        "points": 5,
        "ring": True,
        "count": 2,
    }
    cli("draw spiro --wheel 48 -o s.toml")
    assert cli("draw s.toml --ring 96 -o t.toml").status == 0
    out = cli("explore star --count 2 --set count=3 --no-rank --workers 1 --json").out
    files = [cell["file"] for cell in json.loads(out)["cells"]]
    assert [gearart.load(name).figures[0].machine.count for name in files] == [3, 3]


def test_a_scripts_own_kind_needs_no_package(install, folder):
    class Wave(gearart.Machine):
        kind = "wave"
        width: float = gearart.param("Its width.", default="10cm", least=1, unit="mm")
        waves: Fraction = gearart.param("How many.", default="5/2", least=0)
        form: str = gearart.param("Its form.", default="sine", choices=["sine", "Flat"])
        tilt: float | None = gearart.param("Its angle.", default=None, unit="deg")

        def build_curves(self):
            return gearart.Curve(lambda t: self.width * t + 1j * np.sin(7 * t), (0, 1), 2)

        def faults(self):
            if self.width > 80:
                yield gearart.Fault("too-wide", "error", "width", "it is wide", [{"width": 80}])

    drawing = gearart.draw(Wave(width="2in", form="flat", tilt="0.25turn"))
    drawing.save("a.svg")
    assert gearart.load("a.svg").figures[0].machine == Wave(width=50.8, form="Flat", tilt=90)
    true = 105 + 148.5j + (z := np.linspace(0, 1, 999)) * 50.8 - 1j * np.sin(7 * z)
    assert farthest(true, drawing.layers[0].lines[0]) < 0.01
    assert gearart.check("wave").findings[0].changes == {"width": "80"}


def test_a_subclass_without_a_name_is_not_saved_as_its_parent():
    class Other(gearart.Spiro):
        pass

    with pytest.raises(GearartError, match="kind: Other has none of its own"):
        gearart.draw(Other())


@pytest.mark.parametrize(
    ("verb", "method", "said"),
    [
        ("draw", "def resolve(self, width): pass", "resolve cannot return None"),
        ("draw", "def warnings(self): yield 'odd'", "warnings must return Caution"),
        ("draw", "def __init__(self): self.n = 1", "read-only"),
        ("check", "def faults(self): yield gearart.Fault('r', 'Error', 'points', '')", "severity"),
        ("animate", "def scene(self, n): return gearart.Scene([])", "scene cannot return"),
        ("animate", "def scene(self, n): return lambda t: []", "function cannot return"),
        ("animate", SCENE.format("Wires('rod', t[:, None, None])"), "'rod' is not one of"),
        ("animate", SCENE.format("Wires('bar', t[:, None])"), "by time, line and point"),
        ("explore --workers 1", "def short_label(self): return 5", "short_label cannot return 5"),
        ("explore --workers 1", "propose = classmethod(lambda cls, r: cls())", "propose cannot"),
    ],
)
def test_a_method_that_returns_the_wrong_thing_is_named(install, cli, verb, method, said):
    install(f"{STAR}    {method}")
    status, _, err = cli(f"{verb} star" + (" --count 1 --no-rank" if "explore" in verb else ""))
    assert status == 2 and err.startswith("Error: star: its own code failed") and said in err


def test_printing_and_a_still_body_do_no_harm(install, cli):
    body = SCENE.format("RigidBody('fixed', [[0, 9, 9j, 0]], 0, 1)")
    install(
        "print('loading')"
        + STAR.replace("    def at(", "    print('debug')\n        def at(")
        + f"    {body}"
    )
    assert cli("draw star -o -").out.startswith("<?xml")
    assert cli("animate star --seconds 1 --fps 3 --pixels 40").status == 0


def test_explore_varies_lengths_and_measures_an_unknown_symmetry(install):
    size = "    size: float = gearart.param('', default=9, unit='mm')\n"
    install(STAR + size + "    k: Fraction = gearart.param('', default=1, least=Fraction(1, 3))")
    found = gearart.explore(gearart.draw("star").design, count=2, seed=1, rank=False, symmetry=5)
    assert len({candidate.design.figures[0].machine.size for candidate in found}) == 2
    assert {candidate.design.figures[0].machine.points for candidate in found} == {5}
