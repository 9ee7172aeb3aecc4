"""A mechanism's motion, worked out as far as it is asked for.

No step depends on how far that is. So a motion can be carried on later, and its first seconds
are the same to the last bit whatever follows them.
"""

import math
import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from gearart.errors import GearartError
from gearart.geometry.curve import Reals
from gearart.mechanics.physics.trajectory import Stretch, Trajectory, stretch_of
from . import stepping
from .equations import Equations
from .mechanism import Mechanism
from .stepping import Steps
from .watching import current_watcher

MAX_STEPS = 1_000_000
_GRIP = 1 / 200  # of the fastest period
_STILL_PERIODS = 2  # of the slowest; a pen that is held for so long has stopped for good
_TIGHTER_AFTER = (4000, 40_000, 400_000)  # steps; errors add up, so long runs allow less
_SAMPLE_STEPS = 2000
_PREVIEW_ERROR = 1000  # times the usual error
_RUNAWAY = 100  # times the energy put in
_FOREVER = 1e9


class Method(NamedTuple):
    integrator: str
    step: float | None
    """None for the adaptive solver."""
    wait: float
    """When the pen is lowered."""
    preview: bool


class _Solved(NamedTuple):
    """The motion so far. It is replaced in one move, so Ctrl-C leaves a motion whole."""

    time: float
    state: Reals
    last_step: float
    steps: int = 0
    stretches: tuple[Stretch, ...] = ()
    supplied: float = 0
    first_moved: float = math.inf
    last_moved: float = 0
    has_stopped: bool = False
    fault: Callable[[float], GearartError] | None = None


class Motion:
    def __init__(self, mechanism: Mechanism, method: Method) -> None:
        self._mechanism, self._method = mechanism, method
        small = mechanism.small_swings
        self._slowest, fastest = float(small.periods[0]), float(small.periods[-1])
        self._equations = Equations(mechanism, max(fastest * _GRIP, 2 * (method.step or 0)))
        start = self._equations.released()
        self._first_energy = float(self._equations.energy(start))
        self.energy = max(self._first_energy, 0) + mechanism.outlook.energy
        """About how much it has to move with."""
        self._longest = fastest / 2
        self._breaks = sorted({method.wait, *(i.time for i in mechanism.impulses), _FOREVER})
        self._solved = _Solved(0.0, start, fastest / 100, supplied=self._first_energy)
        self._may_stop = bool(self._equations.creep) and not mechanism.drives
        self._lock = threading.Lock()

    @property
    def nbytes(self) -> int:
        """About how much memory it holds."""
        count = len(self._mechanism.places)
        return 15_000 * count**2 + self._solved.steps * 8 * (5 + 8 * count)

    def until(self, end: float) -> Trajectory:
        """The trajectory from the lowering of the pen to `end`, or to where the pen stops dead.

        Its span is empty if friction holds the pen throughout.
        """
        may_stop = self._may_stop and self._breaks[-2] <= end
        with self._lock, np.errstate(all="ignore"):
            while not ((solved := self._solved).has_stopped or solved.fault):
                # Whether a pen that is held at the end has stopped for good shows only later.
                if solved.time > end and (solved.last_moved > end or not may_stop):
                    break
                self._check_step_limit(solved, end)
                self._solved = self._advanced(solved)
                current_watcher().on_advance(self._solved.time - solved.time)
        if solved.fault and solved.time < end:
            raise solved.fault(solved.time)
        has_stopped = may_stop and solved.has_stopped and solved.last_moved <= end
        is_held = self._equations.creep and self._breaks[-2] < end <= solved.first_moved
        start, last = self._method.wait, 0 if is_held else solved.last_moved if has_stopped else end
        return Trajectory(self._mechanism, solved.stretches, (start, max(start, last)), has_stopped)

    def _check_step_limit(self, solved: _Solved, end: float) -> None:
        """A motion that loses no energy will go on as it began, so its steps can be foreseen."""
        is_steady = self._mechanism.drag == 0 and not self._equations.creep
        if not is_steady or solved.steps <= _SAMPLE_STEPS:
            return
        if (most := solved.time * MAX_STEPS / solved.steps) < end:
            raise GearartError(
                f"{end:,.7g} s would take the solver over {MAX_STEPS:,} steps, which is its limit; "
                f"give under about {most / 2:,.0f} s",
                "duration",
            )

    def _advanced(self, solved: _Solved) -> _Solved:
        state = solved.state
        for impulse in self._mechanism.impulses:
            if impulse.time == solved.time:
                state = self._equations.struck(state, impulse.reach)
        steps = self._steps(solved, state)
        if len(steps.times) == 1:
            return solved._replace(fault=self._diverged)

        ends = steps.states[:, :, -1]
        energies, budgets = self._equations.energy(ends), self._first_energy + ends[-1]
        supplied = np.fmax.accumulate(np.fmax(budgets, solved.supplied))
        gains = energies / np.maximum(supplied, self.energy)
        gauges = self._equations.gauges(*steps.states)
        slips, *margins, _ = np.broadcast_arrays(*gauges, ends[0, :, None])
        at_end = float(steps.times[-1]), self._too_long if solved.steps > MAX_STEPS else None
        time, fault = self._first_fault(steps, gains, margins) or at_end

        is_moving = (slips > self._equations.creep / 100).any(axis=1)
        last_moved = float(steps.times[1:][is_moving].max(initial=solved.last_moved))
        still_since = max([last_moved, *self._breaks[:-1]])
        return _Solved(
            time,
            ends[:, -1],
            float(np.diff(steps.times)[-2:].max()),
            solved.steps + len(energies),
            (*solved.stretches, stretch_of(steps, np.abs(energies - budgets), supplied)),
            float(supplied[-1]),
            float(steps.times[:-1][is_moving].min(initial=solved.first_moved)),
            last_moved,
            self._may_stop and not fault and time > still_since + _STILL_PERIODS * self._slowest,
            fault,
        )

    def _steps(self, solved: _Solved, state: Reals) -> Steps:
        integrator, step, wait, preview = self._method
        rates = self._equations.rates(pen_down=solved.time >= wait)
        end = next(time for time in self._breaks if time > solved.time)
        if step:
            return stepping.fixed(integrator, rates, solved.time, state, end, step)
        tolerance = self._mechanism.tolerance / 10 ** sum(solved.steps > n for n in _TIGHTER_AFTER)
        tolerance *= _PREVIEW_ERROR if preview else 1
        # Errors are weighed against the swing that it has by now, unless that is still to come.
        energy = max(solved.supplied, self._first_energy + state[-1])
        energy = energy if energy > 0 and not self._mechanism.drives else self.energy
        mass, stiffness, _ = self._mechanism.small_swings
        sizes = np.sqrt(2 * energy / np.append(np.diag(stiffness), np.diag(mass)))
        error = np.maximum(np.append(sizes, energy) * max(tolerance, 1e-13), 1e-15)
        return stepping.adaptive(
            rates, solved.time, state, end, solved.last_step, self._longest, error
        )

    def _first_fault(
        self, steps: Steps, gains: Reals, margins: list[Reals]
    ) -> tuple[float, Callable[[float], GearartError]] | None:
        """`gains` is the energy after each step, over what was put in."""
        places = steps.states[: len(self._mechanism.places)]
        leaps = np.abs(places[:, :, -1] - places[:, :, 0]).max(axis=0)
        sound = (gains < _RUNAWAY) & (leaps < (np.pi if self._method.step else np.inf))
        guarded = list(zip(margins, self._mechanism.guards, strict=True))
        kept = np.all([sound, *((margin > 0).all(axis=1) for margin in margins)], axis=0)
        if kept.all():
            return None
        index = int(kept.argmin())
        start, end = steps.times[index : index + 2].tolist()
        # Where a fixed step has fed the motion, it is to blame for anything but the very start.
        samples = 1 if gains[index] > 1.5 or not sound[index] else None
        for margin, guard in guarded:
            if (lost := np.flatnonzero(margin[index, :samples] <= 0)).size:
                around = [lost[0], max(0, lost[0] - 1)]
                share = np.interp(0, margin[index, around], steps.shares[around])
                return start + (end - start) * float(share), guard.error
        return start, self._diverged

    def _diverged(self, time: float) -> GearartError:
        integrator, step, *_ = self._method
        if step is None:
            return GearartError(
                f"the motion is too violent to follow past {time:.4g} s; shorten it, or give a "
                "gentler start and less extreme masses and lengths",
                "duration",
            )
        return GearartError(
            f"{step:g} s makes {integrator} diverge after {time:.3g} s; give a shorter step or "
            "duration, or --integrator adaptive",
            "step",
        )

    def _too_long(self, time: float) -> GearartError:
        return GearartError(
            f"the solver reaches its limit of {MAX_STEPS:,} steps at {time:.4g} s; give less",
            "duration",
        )


_MOST_BYTES = 128_000_000
_motions: dict[Hashable, Motion] = {}
_lock = threading.Lock()


def cached_motion(key: Hashable, make: Callable[[], Motion]) -> Motion:
    with _lock:
        if key in _motions:
            _motions[key] = _motions.pop(key)
            return _motions[key]
        held = sum(motion.nbytes for motion in _motions.values())
        while held > _MOST_BYTES:
            held -= _motions.pop(next(iter(_motions))).nbytes
        return _motions.setdefault(key, make())
