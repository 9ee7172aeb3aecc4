"""How far each joint of a linkage travels, and where that jams it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gearart.geometry import scan
from gearart.geometry.curve import Points, Reals, turned
from .motion import Kinematics

_SAMPLES_PER_TURN = 48
_BATCH = 1 << 19  # places of joints at once
_SWING = 0.2  # radians that a line between joints may turn from one sample to the next
_FINER = np.linspace(0, 1, 9)[1:-1, None]
_REFINEMENTS = 6
_NOISE = 1e-8  # of a joint's lengths; an elbow this close is within 0.02 degrees of straight
_RIGID = 1e-6  # of their distance; joints that part by more are not on one bar
_SOONER = "stop sooner with --laps"
_MOST_CRANKS = 4  # in a message


class Extreme(NamedTuple):
    value: float
    time: float


class Range(NamedTuple):
    least: Extreme
    most: Extreme


class Jam(NamedTuple):
    rule: str
    joint: str
    problem: str
    remedy: str


@dataclass(frozen=True)
class Travel:
    """A linkage from time 0 to `end`."""

    motion: Kinematics
    end: float

    def apart(self, name: str) -> Range:
        """The distance between a joint's two parents, in mm."""
        return self._ranges[name, "apart"]

    def is_rigid(self, name: str) -> bool:
        """Whether a joint's two parents keep their distance."""
        least, most = self.apart(name)
        return most.value - least.value <= _RIGID * most.value

    def angle(self, name: str) -> Range:
        """Degrees between an elbow's bars, or the direction of another joint that has limits."""
        if not (lengths := self.motion.joints[name].lengths):
            return self._ranges[name, "direction"]
        return Range(*(Extreme(_elbow_angle(lengths, far), at) for far, at in self.apart(name)))

    def when(self, time: float) -> str:
        """A moment in words, by the angles of the cranks."""
        cranks = []
        for name, speed in [*self.motion.speeds.items()][:_MOST_CRANKS]:
            angle = ((self.motion.joints[name].phase or 0) + 360 * float(speed) * time) % 360
            cranks.append(f"{name} at {round(angle, 1) % 360:g}")
        if not cranks:
            return "at rest"
        listed = f"{', '.join(cranks[:-1])} and {cranks[-1]}" if cranks[1:] else cranks[0]
        return f"with {'cranks' if cranks[1:] else 'crank'} {listed} degrees"

    @cached_property
    def jam(self) -> Jam | None:
        """The first jam only, since the joints that hang on a jammed one have no true places."""
        return next((jam for name in self.motion.order for jam in self._jams(name)), None)

    def _jams(self, name: str) -> Iterator[Jam]:
        joint = self.motion.joints[name]
        if joint.lengths:
            yield from self._elbow_jams(name, *joint.lengths)
        elif joint.parents:
            yield from self._rod_jams(name)
        if joint.limits:
            low, high = joint.limits
            least, most = self.angle(name)
            value, time = least if low - least.value > most.value - high else most
            if not low - 1e-6 <= value <= high + 1e-6:
                does = "opens to" if joint.lengths else "points at"
                limits = f"outside its limits of {low:g} to {high:g}"
                problem = f"{does} {value:.5g} degrees {self.when(time)}, {limits}"
                remedy = "widen them" if joint.crank else "widen them, shorten the cranks"
                yield Jam("angle-limit", name, problem, f"{remedy}, or {_SOONER}")

    def _elbow_jams(self, name: str, first: float, second: float) -> Iterator[Jam]:
        least, most = self.apart(name)
        pair = " and ".join(self.motion.joints[name].parents)
        longest, shortest = first + second, abs(first - second)
        remedy = (
            f"give lengths that add up to over {_mm(most.value)} and differ by under "
            f"{_mm(least.value)}, shorten the cranks, or {_SOONER}"
        )
        if least.value <= _NOISE * longest:
            remedy = f"keep {pair} apart, or {_SOONER}"
        ends = (
            (longest - most.value, most, f"span only {_mm(longest)}", "straightens"),
            (least.value - shortest, least, f"fold only to {_mm(shortest)}", "folds flat"),
        )
        spare, (apart, time), bars, does = min(ends)
        if spare < -_NOISE * longest:
            problem = f"cannot reach {self.when(time)}: {pair} are {_mm(apart)} apart"
            yield Jam("out-of-reach", name, f"{problem}, and its bars {bars}", remedy)
        elif spare <= _NOISE * longest:
            problem = f"passes a dead point {self.when(time)}: it {does}, and could bend either way"
            yield Jam("dead-point", name, problem, remedy)

    def _rod_jams(self, name: str) -> Iterator[Jam]:
        joint, (least, most) = self.motion.joints[name], self.apart(name)
        pair = " and ".join(joint.parents)
        if least.value <= _NOISE * max(1, most.value, abs(joint.distance or 0)):
            problem = f"passes a dead point {self.when(least.time)}: {pair} meet"
            problem += ", so it could point any way"
            yield Jam("dead-point", name, problem, f"keep them apart, or {_SOONER}")
        if joint.rod and most.value > joint.rod * (1 + _NOISE):
            problem = f"cannot reach {self.when(most.time)}: {pair} are {_mm(most.value)} apart"
            problem += f", and its rod of {_mm(joint.rod)} slips out"
            yield Jam("out-of-reach", name, problem, "give a longer rod")

    @cached_property
    def _watched(self) -> list[tuple[str, str]]:
        joints = self.motion.joints.items()
        return [(name, "apart") for name, joint in joints if joint.parents] + [
            (name, "direction") for name, joint in joints if joint.limits and not joint.meet
        ]

    @cached_property
    def _ranges(self) -> dict[tuple[str, str], Range]:
        values, times = (a.reshape(2, -1) for a in scan.lowest(self._values, self._samples()))
        values[1] *= -1
        ends = zip(self._watched, values.T.tolist(), times.T.tolist(), strict=True)
        return {key: Range(*map(Extreme, *end)) for key, *end in ends}

    def _lines(self, times: Reals) -> Points:
        """For each watched joint, the line that it is placed along."""
        places, lines = self.motion.places(times), []
        for name, _ in self._watched:
            joint = self.motion.joints[name]
            if joint.crank:
                lines.append(places[name] - complex(*joint.crank))
            else:
                lines.append(places[joint.parents[1]] - places[joint.parents[0]])
        return np.array(lines)

    def _values(self, times: Reals) -> Reals:
        """Each watched value, and then each with its sign changed."""
        rows = []
        for (name, what), line in zip(self._watched, self._lines(times), strict=True):
            if what == "apart":
                rows.append(np.abs(line))
            else:
                middle = sum(self.motion.joints[name].limits or ()) / 2
                rows.append(middle + np.angle(line / turned(middle), deg=True))
        return np.concatenate([rows, np.negative(rows)])

    def _samples(self) -> Iterator[Reals]:
        """Even samples, and more where two joints pass so close that their line whips around."""
        count = 64 + int(_SAMPLES_PER_TURN * self.motion.fastest * self.end)
        for times in scan.batches(self.end, count, _BATCH // len(self.motion.joints)):
            found, steps = [times], times[:, None]
            for _ in range(_REFINEMENTS):
                lines = self._lines(steps)
                swings = np.abs(np.angle(lines[:, 1:] * lines[:, :-1].conj())).max(axis=0)
                early, late = steps[:-1][swings > _SWING], steps[1:][swings > _SWING]
                if not 0 < len(early) < 4 * len(times):
                    break
                steps = np.vstack([early, early + (late - early) * _FINER, late])
                found.append(steps[1:-1].ravel())
            yield np.unique(np.concatenate(found))


travel_of = lru_cache(maxsize=256)(Travel)  # so that each linkage is scanned once


def _elbow_angle(lengths: Sequence[float], apart: float) -> float:
    first, second = lengths
    cosine = (first**2 + second**2 - apart**2) / (2 * first * second)
    return math.degrees(math.acos(max(-1, min(1, cosine))))


def _mm(length: float) -> str:
    return f"{round(length, 6):.6g} mm"
