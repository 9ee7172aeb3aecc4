"""How few chords the flattener takes, and how long chaos stays predictable."""

import numpy as np

import gearart
from gearart import Chain, Harmonograph, Link, Linkage, Nested, Rotors, Sphere, Spiro

SMOOTH = {
    "spiro 96/56": Spiro(ring=96, wheel=56, reach=0.8, module=1.5),
    "nested 120:96,40:32": Nested(train="120:96,40:32", offset=0.4573, reach=0.73, module=1.083),
    "rotors 1, -4, 21": Rotors(arms=["50mm@1", "22mm@-4", "7mm@21"]),
    "spiro 96/54, triangle": Spiro(ring=96, wheel_shape="triangle", module=1.5),
    "linkage cycloid 150,72": Linkage(preset="cycloid", teeth=(150, 72)),
    "sphere 96/56": Sphere(ring=96, wheel=56, radius=80),
    "harmonograph 3:2": Harmonograph(swing=60, duration=60),
}
TOLERANCES = (0.5, 0.1, 0.01, 0.001)


def chord_ratio(machine: gearart.Machine, tolerance: float) -> float:
    """Chords used, over the integral of sqrt(curvature / (8 tolerance))."""
    (curve,) = machine.curves()
    moves = np.diff(curve.at(np.linspace(*curve.span, 400_001)))
    turning = np.abs(np.angle(moves[1:] / moves[:-1]))
    fewest = np.sqrt(turning * np.abs(moves[1:]) / (8 * tolerance)).sum()
    return float((gearart.draw(machine, tolerance=tolerance).point_count - 1) / fewest)


def report_chaos() -> None:
    """When a change in an angle's last digits grows to 0.01 mm, on a figure of radius 100 mm."""
    for count, length, duration in ((2, 1000, 30), (2, 45, 7), (8, 250, 7)):
        link, times = Link(length=length, angle=120), np.linspace(0, duration, 20_001)
        chain = Chain(links=[link] * count, duration=duration)
        partings = []
        for digits in range(1, 6):
            nudged = chain.replace(
                links=[link.replace(angle=120 + 3e-14 * digits), *chain.links[1:]]
            )
            gaps = np.abs(nudged.curves()[0].at(times) - chain.curves()[0].at(times))
            partings.append(times[gaps > 1e-4 * count * length].min(initial=duration))
        physics, least, most = chain.physics(), min(partings), max(partings)
        print(
            f"{count} links of {length} mm part after {least:.1f} to {most:.1f} s, or "
            f"{least / physics.periods[0]:.1f} to {most / physics.periods[0]:.1f} periods; "
            f"drift {physics.energy_drift:.1g}"
        )


def main() -> None:
    report_chaos()
    print(f"chords over the fewest, at tolerances {TOLERANCES}")
    for name, machine in SMOOTH.items():
        print(f"{name:26}", *(f"{chord_ratio(machine, t):.2f}" for t in TOLERANCES))


if __name__ == "__main__":
    main()
