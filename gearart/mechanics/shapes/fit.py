"""Whether one pitch line can roll on another: where it is too flat, and where it collides."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from gearart.geometry.curve import Reals, scattered
from .pitch import Rolling

_CONTACTS = 20_000
_POSES, _MOST_POSES = 600, 20_000
_RIM_POINTS = 160
_GRAZE = 0.02  # modules by which sampled outlines may seem to overlap


class Contact(NamedTuple):
    """The contact after so many teeth have rolled."""

    rolling: Rolling
    teeth: float

    @property
    def bends(self) -> tuple[float, float]:
        """The curvature of the ring and of the wheel."""
        ring, wheel = self.rolling.traces(np.array(self.teeth))
        return float(ring.bends), float(wheel.bends)

    @property
    def place(self) -> str:
        contact = complex(self.rolling.pose(np.array(self.teeth)).contact)
        hour = round(-12 * cmath.phase(contact) / math.tau) % 12 or 12
        lap, teeth = divmod(round(self.teeth), self.rolling.ring.teeth)
        return f"{teeth} teeth into lap {lap + 1}, near {hour} o'clock"

    def describe(self, module: float) -> str:
        """A message that the wheel is too flat here."""
        ring, wheel = (
            "straight" if abs(bend) < 1e-6 else f"of radius {module / abs(bend):.3g} mm"
            for bend in self.bends
        )
        if self.bends[1] < -1e-6:
            return f"{self.place}, a hollow of the wheel, {wheel}, cannot follow the ring there"
        if ring == wheel == "straight":
            return f"{self.place}, a straight side of the wheel lies flat on one of the ring"
        part = "a corner" if self.rolling.ring.outline.order else "a ring"
        return f"{self.place}, the wheel is too flat for {part} {ring}: there it is {wheel}"


def _moments(teeth: float, count: int) -> Reals:
    return np.append(0, teeth * scattered(count))


@lru_cache(maxsize=256)
def tightest(rolling: Rolling, teeth: float) -> Contact:
    """Where, in its first so many `teeth`, the wheel curves away from the ring the least."""
    moments = _moments(teeth, _CONTACTS)
    parting = rolling.parting(moments)
    return Contact(rolling, float(moments[np.argmax(parting <= parting.min() + 1e-9)]))


def too_flat(rolling: Rolling, teeth: float) -> Contact | None:
    if _least_parting(rolling) > 1e-9:
        return None
    meeting = tightest(rolling, teeth)
    return meeting if rolling.parting(np.array(meeting.teeth)) <= 1e-9 else None


def _least_parting(rolling: Rolling) -> float:
    """The least `parting` between any part of the wheel and any part of the ring."""
    return rolling.wheel.bends[0] - max(rolling.way * bend for bend in rolling.ring.bends)


@lru_cache(maxsize=256)
def collision(rolling: Rolling, teeth: float, clearance: float) -> Contact | None:
    """A moment when the wheel, away from the mesh, comes within `clearance` of the ring."""
    ring, wheel = rolling.ring, rolling.wheel
    if _rolls_freely(rolling, clearance):
        return None
    away, apart = (
        ring.region.buffer(-rolling.way * distance)
        for distance in (clearance, -_GRAZE - 1e-5 * ring.teeth)
    )
    shapely.prepare([away, apart])
    poses = _moments(teeth, min(_MOST_POSES, max(_POSES, int(teeth))))[:, None]
    batches = len(poses) // _POSES
    for moments in (poses[first::batches] for first in range(batches)):  # each spans the run
        center, turn, _ = rolling.pose(moments)
        around = rolling.way * moments + wheel.teeth * np.arange(_RIM_POINTS) / _RIM_POINTS
        rims = center + turn * wheel.at(around).points
        clear, outside = (
            shapely.contains_xy(region, rims.real, rims.imag) == rolling.inside
            for region in (away, apart)
        )
        # The rim is near the ring around the contact, and must not come near a second time.
        approaches = (clear & ~np.roll(clear, 1, axis=1)).sum(axis=1)
        if (hits := (approaches > 1) | ~outside.all(axis=1)).any():
            return Contact(rolling, float(moments[hits.argmax(), 0]))
    return None


def _rolls_freely(rolling: Rolling, clearance: float) -> bool:
    """A convex wheel rolls freely in a convex ring that is everywhere less curved (Blaschke).

    That leaves out the teeth, which also need room on the wheel's far side.
    """
    ring, wheel = rolling.ring, rolling.wheel
    if min(ring.bends[0], wheel.bends[0]) < 0:
        return False
    has_room = ring.depth(np.array(0j)) > wheel.radius + clearance
    return not rolling.inside or bool(has_room and _least_parting(rolling) > 0)
