"""Timing whole processes. Those to compare take turns, so that they meet the same machine."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROUNDS = 5
ROOT = Path(__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Run(NamedTuple):
    command: list[str]
    status: int | None = 0
    """None for 0 or 1."""
    source: Path = ROOT
    """The folder that holds the `gearart` package to run."""


def verb(words: str, status: int | None = 0, source: Path = ROOT) -> Run:
    return Run([sys.executable, "-m", "gearart", *shlex.split(words)], status, source)


def cost(run: Run) -> Cost:
    """A child's peak memory starts from its parent's, so the caller must still be small."""
    with tempfile.TemporaryDirectory() as folder:
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        env = os.environ | {"PYTHONPATH": str(run.source)}
        process = subprocess.Popen(run.command, cwd=folder, env=env, stdout=quiet, stderr=quiet)
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(ended) not in ((0, 1) if run.status is None else (run.status,)):
        sys.exit(f"unexpected exit status from {shlex.join(run.command)}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def compare(title: str, runs: Mapping[str, Run], rounds: int = ROUNDS) -> None:
    """Print the medians of each, with its time over that of the first."""
    turns = [[cost(run) for run in runs.values()] for _ in range(rounds)]
    costs = [Cost(*map(median, zip(*own, strict=True))) for own in zip(*turns, strict=True)]
    print(f"\n{title}")
    for name, (seconds, megabytes) in zip(runs, costs, strict=True):
        ratio = seconds / costs[0].seconds
        print(f"  {name:36}{ratio:6.2f}x {seconds:6.2f} s {megabytes:5.0f} MB", flush=True)
