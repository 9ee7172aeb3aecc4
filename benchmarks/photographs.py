"""How often `identify` is right on seeded photographs, and what a large one costs.

Run it from the top of the checkout, as `python -m benchmarks.photographs [FIRST_SEED [PART ...]]`.
The parts are spiro, kit, nested, other and large. All of them take about 45 minutes on two cores.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from itertools import count, repeat
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

import gearart
from benchmarks.processes import cost, verb
from gearart.tools.workers import worker_environment
from tests import photographs

COUNTS = {"spiro": 100, "kit": 50, "nested": 50, "other": 50}
SIZES = (1280, 960), (1600, 1200), (2016, 1512), (4032, 3024)
LARGE = ("spiro", "kit", "spiro", "nested") * 4 + ("other",) * 4


class Outcome(NamedTuple):
    what: str
    verdict: str
    """right, missed or wrong."""
    errors: tuple[float, ...] = ()
    """Of a calibration: the module's as a share, and the slack's and the hole's in mm."""


def make(group: str, seed: int, size: tuple[int, int], path: Path) -> object:
    """Saves a photograph, and gives its machine or the name of what it shows."""
    rng = np.random.default_rng(seed)
    if group == "other":
        shown = [*photographs.NOT_GEARS][seed % len(photographs.NOT_GEARS)]
        line, ring = photographs.not_gears(rng, shown), 0
    else:
        shown = photographs.real_gears(rng, group)
        line, ring = photographs.line_of(shown), shown.pairs[0][0] * shown.module_mm / 2
    path.write_bytes(photographs.photograph(rng, [line], size, ring))
    return shown


def ratios(machine: gearart.Machine) -> tuple[object, ...]:
    return machine.rolling_side, *(Fraction(*pair) for pair in machine.pairs)


def run(case: tuple[str, int]) -> Outcome:
    group, seed = case
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo.jpg"
        true = make(group, seed, SIZES[seed % len(SIZES)], path)
        found = gearart.identify(path, kit="wild-gears" if group == "kit" else None)
        what = f"seed {seed}, {true if group == 'other' else true.short_label()}"
        if not found:
            return Outcome(what, "right" if group == "other" else "missed")
        machines = [figure.machine for figure in found.design.figures]
        if group == "other" or [*map(ratios, machines)] != [ratios(true)]:
            return Outcome(f"{what}, as {[one.short_label() for one in machines]}", "wrong")
        return Outcome(what, "right", calibration_errors(path, true) if seed % 7 == 0 else ())


def calibration_errors(path: Path, true: gearart.Machine) -> tuple[float, ...]:
    width = photographs.across([photographs.line_of(true)])
    found = gearart.identify(path, width=width, train=true.pairs)
    if not found:
        return (np.inf,) * 3
    module, slack, holes, _ = found.calibration([1])
    hole = true.reach * true.pairs[-1][1] * true.module_mm / 2
    misses = module.value / true.module_mm - 1, slack.value - true.slack
    return tuple(map(abs, (*misses, holes[true.pairs[-1][1], 1].value - hole)))


def accuracy(groups: list[str], first: int) -> None:
    errors = []
    with worker_environment(), ProcessPoolExecutor() as pool:
        for group in groups:
            outcomes = [*pool.map(run, ((group, first + n) for n in range(COUNTS[group])))]
            verdicts = [outcome.verdict for outcome in outcomes]
            counts = (f"{verdicts.count(word)} {word}" for word in ("right", "missed", "wrong"))
            print(f"{group}: {', '.join(counts)}", flush=True)
            for outcome in outcomes:
                if outcome.verdict != "right":
                    print(f"  {outcome.verdict}: {outcome.what}", flush=True)
            errors += (outcome.errors for outcome in outcomes if outcome.errors)
    for name, pick in (("median", np.median), ("worst", np.max)) if errors else ():
        module, slack, hole = pick(errors, axis=0)
        misses = f"module {module:.2%}, slack {slack:.2f} mm, hole {hole:.2f} mm"
        print(f"{len(errors)} calibrations, {name} error: {misses}")


def large(first: int) -> None:
    """Whole processes, one at a time, beside a plain draw."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        paths = [Path(folder) / f"{n}.jpg" for n in range(len(LARGE))]
        list(pool.map(make, LARGE, count(first), repeat(SIZES[-1]), paths))
        draw = median(cost(verb("draw spiro -o a.svg")).seconds for _ in range(5))
        costs = [cost(verb(f"identify {path}", status=None)) for path in paths]
    print(f"12 megapixels, where a plain draw takes {draw:.2f} s:")
    for name, is_gears in (("gears", True), ("not gears", False)):
        own = [
            one for one, group in zip(costs, LARGE, strict=True) if (group != "other") == is_gears
        ]
        seconds, megabytes = zip(*own, strict=True)
        times = (f"{value / draw:.0f}x, {value:.1f} s" for value in (median(seconds), max(seconds)))
        print(
            "  {} {}: median {}; slowest {}; at most {:.0f} MB".format(
                len(own), name, *times, max(megabytes)
            )
        )


def main() -> None:
    first = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000
    parts = sys.argv[2:] or [*COUNTS, "large"]
    accuracy([part for part in parts if part in COUNTS], first)
    if "large" in parts:
        large(first)


if __name__ == "__main__":
    main()
