"""How often `identify` is right, and how long it takes, on seeded and disturbed drawings.

Run it from the top of the checkout, as `python -m benchmarks.identify [FIRST_SEED]`.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gearart
from gearart.tools.workers import worker_environment
from tests import disturbed

COUNTS = {"spiro": 100, "nested": 100, "loose": 50, "other": 50}


class Outcome(NamedTuple):
    what: str
    fault: str
    answered: bool
    seconds: float


def run(case: tuple[str, int]) -> Outcome:
    kind, seed = case
    rng = np.random.default_rng(seed)
    machine = None if kind in disturbed.NOT_GEARS else disturbed.drawable(rng, kind)
    line = disturbed.sampled(rng, machine) if machine else disturbed.NOT_GEARS[kind](rng)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "drawing.svg"
        jitter = disturbed.JITTER / (20 if kind == "loose" else 1)  # more hides the slack
        path.write_text(disturbed.as_svg(disturbed.disturbed(rng, line, jitter)))
        start = time.perf_counter()
        found = gearart.identify(path)
        seconds = time.perf_counter() - start
    if not found:
        fault = "no answer" if machine else ""
    else:
        answer = found.design.figures[0].machine
        fault = disturbed.difference(answer, machine) if machine else "a false match"
        fault += f": {answer!r}" * bool(fault)
    return Outcome(f"seed {seed}, {machine or kind}", fault, bool(found), seconds)


def main() -> None:
    first = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with worker_environment(), ProcessPoolExecutor() as pool:
        for group, count in COUNTS.items():
            kinds = islice(cycle(disturbed.NOT_GEARS if group == "other" else [group]), count)
            outcomes = list(pool.map(run, zip(kinds, range(first, first + count), strict=True)))
            failed = [outcome for outcome in outcomes if outcome.fault]
            seconds = [outcome.seconds for outcome in outcomes]
            print(
                f"{group}: {count - len(failed)} of {count} right, "
                f"{sum(outcome.answered for outcome in failed)} wrong answers; "
                f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.1f} s"
            )
            for outcome in failed:
                print(f"  {outcome.what}: {outcome.fault}")


if __name__ == "__main__":
    main()
