"""The cost of moves and of `lines`. Run it as `python -m benchmarks.moves`."""

import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.processes import Run, compare, verb

ROSE = "draw spiro --ring 96 --wheel 56 --module 0.5mm"
STACKS = {
    "on a circle": "--move repeat:{} --move turn:1/7 --move travel:circle:12cm",
    "round corners": "--move repeat:{} --move feed:36cm,0cm --move bend:polygon:6:12cm",
}
# In a process of its own, since a child's peak memory starts from its parent's.
WRITE_SVG = """
import sys, numpy as np
path, strokes, each = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
rng = np.random.default_rng(0)
with open(path, "w") as file:
    file.write('<svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="200mm" ')
    file.write('viewBox="0 0 200 200"><g fill="none" stroke="black" stroke-width="0.3">')
    for _ in range(strokes):
        steps = 0.4 * np.exp(1j * np.cumsum(rng.normal(0, 0.3, each)) + 6.3j * rng.random())
        xy = np.cumsum(steps).view(float).reshape(-1, 2) + rng.uniform(0, 360, 2)
        xy = 10 + np.abs(xy % 360 - 180)
        file.write('<polyline points="%s"/>' % ("%.3f,%.3f " * each % tuple(xy.ravel())))
    file.write("</g></svg>")
"""


def points_of(words: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = verb(f"{words} --json -o a.svg").command
        report = json.loads(subprocess.check_output(command, cwd=folder))
    return sum(pen["points"] for pen in report["pens"])


def as_many_points(words: str, wanted: int) -> str:
    """The command with the tolerance for that many points, which go with 1 / sqrt(tolerance)."""
    return f"{words} --tolerance {0.01 * (points_of(words) / wanted) ** 2:.3g}"


def moves() -> None:
    sizes = {100: "--ring 1009 --wheel 499", 1000: "--ring 10007 --wheel 4999"}
    for (title, stack), (repeats, plain) in product(STACKS.items(), sizes.items()):
        moved = f"{ROSE} {stack.format(repeats)}"
        plain = as_many_points(f"draw spiro {plain} --reach 0.8", wanted := points_of(moved))
        runs = {
            f"plain, {points_of(plain):,} points": verb(f"{plain} -o a.svg"),
            f"three moves, {wanted:,} points": verb(f"{moved} -o a.svg"),
        }
        compare(f"Moves, {title}", runs)


def lines(folder: Path) -> None:
    sizes = {"few": (10, 10_000), "long": (100, 10_000), "short": (50_000, 20)}
    for name, counts in sizes.items():
        words = [str(folder / f"{name}.svg"), *map(str, counts)]
        subprocess.run([sys.executable, "-c", WRITE_SVG, *words], check=True)
    for name, title in (("long", "100 strokes"), ("short", "50,000 strokes")):
        path = folder / f"{name}.svg"
        vpype = [sys.executable, "-m", "vpype_cli", "read", str(path), "write", "a.svg"]
        runs = {"vpype read write": Run(vpype), "lines": verb(f"draw lines --file {path} -o a.svg")}
        compare(f"A million points in {title}", runs, 3)
    runs = {
        "100,000 points": verb(f"draw lines --file {folder / 'few.svg'} -o a.svg"),
        "1,000,000 points": verb(f"draw lines --file {folder / 'long.svg'} -o a.svg"),
    }
    compare("Ten times the points of lines", runs)


def main() -> None:
    moves()
    with tempfile.TemporaryDirectory() as folder:
        lines(Path(folder))


if __name__ == "__main__":
    main()
