"""A certificate and a tonal spiral on A3. Run it as `python -m benchmarks.engraving`."""

from benchmarks.moves import as_many_points, points_of
from benchmarks.processes import compare, verb

PLAIN = "draw spiro --ring 4001 --wheel 1999 --reach 0.8 --page a3"


def speed() -> None:
    prints = {
        "Certificate": as_many_points("draw gallery:guilloche-certificate", 530_000),
        "Tonal spiral": "draw gallery:tone-planet",
    }
    for title, words in prints.items():
        plain = as_many_points(PLAIN, points := points_of(words))
        runs = {
            f"spiro, {points_of(plain):,} points": verb(f"{plain} -o a.svg"),
            f"the print, {points:,} points": verb(f"{words} -o a.svg"),
        }
        compare(title, runs, 11)


def tone() -> None:
    """This comes last, since a child's peak memory starts from its parent's."""
    import io

    import numpy as np
    from PIL import Image
    from scipy.ndimage import gaussian_filter

    from gearart import Drawing, Engine, Spiro, draw
    from gearart.formats.png import write_png

    noise = gaussian_filter(np.random.default_rng(1).normal(size=(440, 440)), 18)
    picture = ((noise - noise.mean()) / noise.std() / 4 + 0.5).clip(0, 1)
    darkness = 1 - picture.reshape(22, 20, 22, 20).mean(axis=(1, 3))

    middles = 8 * np.arange(22) - 84
    radii = np.hypot(middles, middles[:, None])

    def covers(drawing: Drawing) -> np.ndarray:
        gray = np.asarray(Image.open(io.BytesIO(write_png(drawing, 508))).convert("L"))
        return 1 - gray.reshape(22, 160, 22, 160).mean(axis=(1, 3)) / 255

    spiral = Engine(bed="spiral", cuts=(0, 88), depth=0)
    cases = {
        "spiral, 1.5 mm apart": (spiral.replace(spacing=1.5), 0.3),
        "spiral, 4 mm apart": (spiral.replace(spacing=4), 0.3),
        "rules, 2 mm apart": (Engine(bed="straight", cuts=(-88, 88), spacing=2, depth=0), 0.5),
        "spiro 210/97": (Spiro(ring=210, wheel=97, reach=0.9), 0.2),
        "spiro 150/77": (Spiro(ring=150, wheel=77, reach=0.9), 0.2),
    }
    print("\nInk against darkness")
    for name, (machine, pen) in cases.items():
        page = {"page": "176x176mm", "margin": 0, "fit": True, "pen_width": pen}
        plain, inked = draw(machine, **page), draw(machine.tone(picture), **page)
        shows = covers(plain) < 0.4
        if len(lines := plain.layers[0].lines) == 1:  # a round figure, perhaps with a hole
            reach = np.abs(lines[0] - (88 + 88j))
            shows &= (radii > reach.min() + 5.6) & (radii < reach.max() - 5.6)
        found = np.corrcoef(covers(inked)[shows], darkness[shows])[0, 1]
        print(f"  {name:24} pen {pen} mm {found:6.3f} over {shows.sum()} cells", flush=True)


if __name__ == "__main__":
    speed()
    tone()
