"""Where standard involute teeth collide: 20 degrees, full depth, no shift. Lengths are in modules.

The conditions for a wheel in a ring are the usual ones of gear handbooks.
"""

import math

PRESSURE_ANGLE = math.radians(20)
ADDENDUM = 1.0
DEDENDUM = 1.25
FEWEST_WITHOUT_UNDERCUT = math.ceil(2 / math.sin(PRESSURE_ANGLE) ** 2)


def involute(angle: float) -> float:
    return math.tan(angle) - angle


def _tip_angle(teeth: int, tip: float) -> float:
    """The pressure angle at a radius, or 0 inside the base circle, where no involute is."""
    base = teeth / 2 * math.cos(PRESSURE_ANGLE)
    return math.acos(base / tip) if tip > base else 0.0


def involute_interferes(ring: int, wheel: int, outside: bool = False) -> bool:
    """Whether one gear's tips dig into the other below its base circle."""
    if outside:
        small, large = sorted((ring, wheel))
        reach = math.tan(_tip_angle(large, large / 2 + ADDENDUM)) / math.tan(PRESSURE_ANGLE)
        return reach > 1 + small / large
    tip = _tip_angle(ring, ring / 2 - ADDENDUM)
    return wheel / ring < 1 - math.tan(tip) / math.tan(PRESSURE_ANGLE)


def trochoid_interferes(ring: int, wheel: int) -> bool:
    """Whether a wheel's tips strike its ring's as they leave the mesh."""
    inner, outer, apart = wheel / 2 + ADDENDUM, ring / 2 - ADDENDUM, (ring - wheel) / 2
    if inner - apart >= outer:  # the tips overlap all the way around
        return True

    def angle(cosine: float) -> float:
        return math.acos(max(-1, min(1, cosine)))

    # Where the two tip circles cross, as seen from each center.
    on_wheel = angle((outer**2 - inner**2 - apart**2) / (2 * apart * inner))
    on_ring = angle((apart**2 + outer**2 - inner**2) / (2 * apart * max(outer, 1e-9)))
    on_wheel += involute(_tip_angle(wheel, inner)) - involute(PRESSURE_ANGLE)
    lead = involute(PRESSURE_ANGLE) - involute(_tip_angle(ring, outer))
    return on_wheel * wheel / ring + lead < on_ring


def largest_wheel(ring: int) -> int:
    """The largest wheel whose tips clear a ring's, or 0 if none does."""
    near = range(ring - 1, max(0, ring - 40), -1)
    return next((wheel for wheel in near if not trochoid_interferes(ring, wheel)), 0)


def smallest_wheel(ring: int) -> int:
    """The smallest wheel that a ring's tips do not dig into. It may not fit the ring."""
    return next(n for n in range(1, ring + 1) if not involute_interferes(ring, n))
