"""This checkout beside an earlier commit, in one run: `python -m benchmarks.release [COMMIT]`."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import ROOT, compare, verb

FIRST_RELEASE = "a7d3ea7"
ROSE = "spiro --ring 96 --wheel 56 --reach 0.8"
WORK = {
    "Draw 96/56": (f"draw {ROSE} --module 1.5 --page a3 -o out.svg", 21),
    "Draw 1009/499": (
        "draw spiro --ring 1009 --wheel 499 --reach 0.8 --module 0.25 --page a3 -o out.svg",
        21,
    ),
    "A sweep of 200 copies": (
        "draw spiro --ring 96 --wheel 56 --sweep reach=0.3..0.9 --copies 200 -o out.svg",
        5,
    ),
    "A million points": (
        "draw spiro --ring 10007 --wheel 4999 --reach 0.8 --tolerance 0.0029 -o out.svg",
        1,
    ),
}
OVER_A_DRAW = {
    "draw": f"draw {ROSE} -o out.svg",
    "with a caption": f"draw {ROSE} --caption recipe -o out.svg",
    "as a GIF": f"animate {ROSE} -o out.gif",
}


def main(commit: str = FIRST_RELEASE) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "gearart"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sources = {commit: Path(folder), "this checkout": ROOT}
        for source in sources.values():
            compileall.compile_dir(source / "gearart", quiet=1, workers=0)
        for title, (words, rounds) in WORK.items():
            compare(title, {n: verb(words, source=s) for n, s in sources.items()}, rounds)
        for name, source in sources.items():
            runs = {title: verb(words, source=source) for title, words in OVER_A_DRAW.items()}
            compare(f"Over a plain draw, in {name}", runs, 7 if source == ROOT else 3)


if __name__ == "__main__":
    main(*sys.argv[1:])
