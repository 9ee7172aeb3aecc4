"""Time and peak memory of whole processes. Run it as `python -m benchmarks.speed`."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.processes import ROUNDS, Run, compare, cost, verb

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
SWALLOW = Path(__file__).parents[1] / "docs/pictures/swallow.svg"
DRAW = "draw spiro -o out.svg"
PLAIN = {"draw 96/56": verb(f"{DRAW} --ring 96 --wheel 56 --reach 0.8")}
LENGTHS = {"100,000": (1009, 499), "1,000,000": (10007, 4999)}
FINE = 0.0029  # mm, at which those take so many points
# Each has about 100,000 points, as an open figure and as a nearly solid mesh.
TO_MEASURE = {
    "open.svg": "--ring 181 --wheel 90 --reach 0.8 --tolerance 0.0001",
    "dense.svg": "--ring 1009 --wheel 499 --tolerance 0.004",
}
LOAD_PLUGIN = """
import time, vpype_cli
start = time.perf_counter()
import vpype_gearart
print(time.perf_counter() - start)
"""


def against_scripts() -> None:
    for ring, wheel, module in (("96", "56", "1.5"), ("1009", "499", "0.25")):
        gears = [ring, wheel, "0.8", module]
        words = f"{DRAW} --ring {ring} --wheel {wheel} --reach 0.8 --module {module} --page a3"
        runs = {
            "NumPy and vpype": Run([*BASELINE, "numpy", *gears]),
            "gearart": verb(words),
            "spyrograph and vpype": Run([*BASELINE, "spyrograph", *gears]),
            "spyrograph's points, with no file": Run([*BASELINE, "spyrograph", *gears, "bare"]),
        }
        compare(f"{ring}/{wheel} at module {module} mm", runs, 2 * ROUNDS + 1)


def verbs(folder: str) -> None:
    for name, words in TO_MEASURE.items():
        cost(verb(f"draw spiro {words} -o {folder}/{name}"))
    cost(verb(f"trace {SWALLOW} --arms 500 -o {folder}/chain.toml"))
    runs = {
        f"{count} points": f"{DRAW} --ring {ring} --wheel {wheel} --reach 0.8 --tolerance {FINE}"
        for count, (ring, wheel) in LENGTHS.items()
    } | {
        "--help": "--help",
        "draw linkage": "draw linkage -o out.svg",
        "draw a globe": "draw sphere --wheel 178 --side outside --view 145,15,0 -o out.svg",
        "three minutes of sims": "draw rig --preset sims --duration 180 -o out.svg",
        "three minutes of cords": "draw table --preset cords --duration 180 -o out.svg",
        "animate 96/56, GIF": "animate spiro --ring 96 --wheel 56 -o out.gif",
        "animate 96/56, SVG": "animate spiro --ring 96 --wheel 56 -o out.svg",
        "sound of a harmonograph": "sound harmonograph",
        "symmetry, open": f"symmetry {folder}/open.svg",
        "symmetry, dense": f"symmetry {folder}/dense.svg",
        "find all wild-gears trains": "find --nested",
        "parts 96/56": "parts spiro --ring 96 --wheel 56",
        "parts 96/54, triangle": "parts spiro --ring 96 --wheel-shape triangle",
        "info, 200 m of line": "info spiro --ring 1009 --wheel 499",
        "trace with 500 arms": f"trace {SWALLOW} --arms 500",
        "draw those arms": f"draw {folder}/chain.toml -o out.svg",
        "check those arms": f"check {folder}/chain.toml",
    }
    compare("Verbs", PLAIN | {name: verb(words) for name, words in runs.items()})


def refusals(folder: str) -> None:
    floods = {
        "points": '<polyline points="' + "12.5,65.3 " * 1000 + '"/>',
        "elements": "<g/>" * 200,
    }
    for name, piece in floods.items():
        with Path(folder, f"{name}.svg").open("w") as file:
            file.writelines(["<svg>", *[piece] * 5001, "</svg>"])
    with Path(folder, "bytes.svg").open("wb") as file:
        file.truncate(201_000_000)
    runs = {
        f"an SVG of too many {name}": f"symmetry {folder}/{name}.svg" for name in (*floods, "bytes")
    }
    runs["21 million points"] = f"{DRAW} --ring 99991 --wheel 49999 --tolerance 0.001"
    figures = (
        f'[[figure]]\nkind = "spiro"\nring = 101\nwheel = {43 + n % 20}\nphase = {n}'
        for n in range(900)
    )
    Path(folder, "figures.toml").write_text("\n".join(["format = 1", *figures]))
    runs["900 figures, just too long"] = f"draw {folder}/figures.toml"
    globes = (
        f'[[figure]]\nkind = "sphere"\nring = 1009\nwheel = 499\nphase = {n}' for n in range(900)
    )
    Path(folder, "globes.toml").write_text("\n".join(["format = 1", *globes]))
    runs["900 spheres, fitted"] = f"draw {folder}/globes.toml --fit"
    paths = '<path d="M0 0L1 1"/>' * 5000
    Path(folder, "cycle.svg").write_text(f'<svg><g id="a">{paths}<use href="#a"/></g></svg>')
    runs["an SVG that uses itself"] = f"symmetry {folder}/cycle.svg"
    runs["a million seconds of a rig"] = "draw rig --duration 1000000"
    compare("Refusals", PLAIN | {name: verb(words, 2) for name, words in runs.items()})


def exploring() -> None:
    counts = dict.fromkeys(("spiro", "nested", "rotors", "harmonograph", "linkage", "sphere"), 100)
    counts |= dict.fromkeys(("rig", "chain", "table"), 12)
    runs = {f"{n} {kind}": f"explore {kind} --count {n} --seed 1" for kind, n in counts.items()}
    runs["100 spiro, one worker"] = "explore spiro --count 100 --seed 1 --workers 1"
    compare("explore", PLAIN | {name: verb(words) for name, words in runs.items()}, 3)


def plugin() -> None:
    loads, calls = [], []
    for _ in range(ROUNDS):
        loads.append(float(subprocess.check_output([sys.executable, "-c", LOAD_PLUGIN])))
        calls.append(
            cost(Run([sys.executable, "-m", "vpype_cli", "circle", "0", "0", "1"])).seconds
        )
    load, call = median(loads), median(calls)
    print(f"\nThe unused plug-in takes {load * 1000:.1f} ms, {load / call:.2%} of a vpype call")


def growth() -> None:
    """In this process, so that starting up hides nothing."""
    import gearart

    def drawn(ring: int, wheel: int) -> tuple[float, int]:
        start = time.perf_counter()
        drawing = gearart.draw("spiro", ring=ring, wheel=wheel, reach=0.8, tolerance=FINE)
        drawing.to_svg()
        return time.perf_counter() - start, drawing.point_count

    short, long = zip(
        *([drawn(*teeth) for teeth in LENGTHS.values()] for _ in range(7)), strict=True
    )
    slower = median(seconds for seconds, _ in long) / median(seconds for seconds, _ in short)
    print(f"{long[0][1]:,} points take {slower:.1f} times as long as {short[0][1]:,}")


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    against_scripts()
    with tempfile.TemporaryDirectory() as folder:
        verbs(folder)
        refusals(folder)
    exploring()
    plugin()
    growth()  # last, since it makes this process large


if __name__ == "__main__":
    main()
