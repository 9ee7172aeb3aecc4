"""A spiro within 0.01 mm, as one writes it without gearart: even samples, and then vpype.

Usage: python baseline.py numpy|spyrograph RING WHEEL REACH MODULE [bare]

With `bare` it stops at the samples, and writes no file.
"""

import math
import sys

import numpy as np

SAG = SIMPLIFY = 0.005  # mm; together, the tolerance


def main(
    source: str, teeth: str, wheel_teeth: str, reach: str, module: str, bare: str = ""
) -> None:
    ring, wheel = (int(count) * float(module) / 2 for count in (teeth, wheel_teeth))
    orbit, pen = ring - wheel, float(reach) * wheel
    laps = int(wheel_teeth) // math.gcd(int(teeth), int(wheel_teeth))
    # A chord of one step strays by at most the greatest acceleration times step^2 / 8.
    step = math.sqrt(8 * SAG * (2 if bare else 1) / (orbit + pen * (orbit / wheel) ** 2))
    times = np.linspace(0, math.tau * laps, math.ceil(math.tau * laps / step) + 1)
    if source == "spyrograph":
        sys.modules.update(matplotlib=None, pandas=None)  # it loads these if it finds them
        from spyrograph import Hypotrochoid

        shape = Hypotrochoid(R=ring, r=wheel, d=pen, thetas=list(times))
        line = shape.x + 1j * shape.y
    else:
        line = orbit * np.exp(1j * times) + pen * np.exp(-1j * times * orbit / wheel)
    if bare:
        return

    import vpype
    import vpype_cli

    document = vpype.Document(vpype.LineCollection([line * vpype.convert_length("1mm")]))
    pipeline = f"linesimplify --tolerance {SIMPLIFY}mm write --page-size a3 --center out.svg"
    vpype_cli.execute(pipeline, document)


if __name__ == "__main__":
    main(*sys.argv[1:])
