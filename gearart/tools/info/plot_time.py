"""How long a plotter takes, as it speeds up, slows for corners and lifts its pen."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from gearart.errors import GearartError, show
from gearart.formats.input_files import open_input
from gearart.geometry.curve import Points, Reals
from gearart.geometry.travel import hops
from gearart.params import Field, Model, Part, param, units
from gearart.params.text_files import MAX_BYTES, check_format, decode, parse_toml, pop_key
from gearart.params.values import Length, Real

_SPEED = Real(0.1, 100_000, units.SPEED)
_ACCELERATION = Real(0.1, 10_000_000, units.ACCELERATION)
_TIME = Real(0, 60, units.TIME)
USUAL = "axidraw"


class Plotter(Model):
    """How a plotter moves. The defaults are an AxiDraw's, at its driver's own defaults."""

    speed: Field[float] = param("The fastest that it draws.", _SPEED, default=50.2)
    acceleration: Field[float] = param("With the pen down.", _ACCELERATION, default=762)
    travel_speed: Field[float] = param("The fastest with the pen up.", _SPEED, default=150.6)
    travel_acceleration: Field[float] = param("With the pen up.", _ACCELERATION, default=1143)
    cornering: Field[float] = param(
        "The junction deviation: the more, the faster in corners.", Length(0, 100), default=0.0508
    )
    lift_time: Field[float] = param(
        "To lower the pen and raise it again, for each stroke.", _TIME, default=0.276
    )
    time_slice: Field[float] = param(
        "How often the driver changes speed; 0 for smoothly.", _TIME, default=0.025
    )


class PlotterValue(Part[Plotter]):
    choices = (USUAL,)

    def __init__(self) -> None:
        super().__init__(Plotter, f"{USUAL}|FILE|KEY=VALUE,...", "speed=80,acceleration=1500")

    def read(self, raw: object) -> Plotter:
        return super().read(self._file(raw) if isinstance(raw, Path) else raw)

    def _parse(self, text: str) -> Mapping[str, object]:
        if text.strip().lower() == USUAL:
            return {}
        if "=" in text:
            return super()._parse(text.strip().removeprefix(f"{USUAL},"))
        return self._file(Path(text))

    def _file(self, path: Path) -> Mapping[str, object]:
        try:
            with open_input(path) as file:
                table = parse_toml(decode(file.read(MAX_BYTES + 1)))
        except OSError as error:
            raise GearartError(
                f"{show(str(path))} is no profile, nor a file to read ({error.strerror}); give "
                f"{self.expects}"
            ) from None
        check_format(pop_key(table, "format") or 1, 1)
        return table

    def write(self, value: Plotter) -> object:
        return USUAL if value == Plotter() else value.to_table()


def plot_seconds(lines: Sequence[Points], plotter: Plotter) -> float:
    """One pen's time, from the page's top left corner and back."""
    travel, still = hops(lines), np.zeros(len(lines) + 1)
    limits = plotter.travel_speed, plotter.travel_acceleration, plotter.time_slice
    pen_up = _move_times(travel, still, still, *limits)
    pen_down = _drawing_times(lines, plotter)
    return float(pen_down.sum() + pen_up.sum() + len(lines) * plotter.lift_time)


def _drawing_times(lines: Sequence[Points], plotter: Plotter) -> Reals:
    moves = np.diff(np.concatenate(lines))
    strokes = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    is_drawn = (strokes[1:] == strokes[:-1]) & (moves != 0)
    moves, strokes = moves[is_drawn], strokes[1:][is_drawn]
    if not len(moves):
        return np.zeros(0)
    lengths, rate = np.abs(moves), plotter.acceleration

    # A corner is taken as fast as an arc that passes within `cornering` of it (Grbl's rule).
    half_turn = np.cos(np.angle(moves[1:] * moves[:-1].conj()) / 2)
    radii = plotter.cornering * half_turn / np.maximum(1 - half_turn, 1e-12)
    squares = np.minimum(rate * radii, plotter.speed**2) * (strokes[1:] == strokes[:-1])
    squares = np.concatenate([[0], squares, [0]])

    # The square of the speed can change by no more than this between any two vertices.
    gain = 2 * rate * np.append(0, np.cumsum(lengths))
    rising = np.minimum.accumulate(squares - gain) + gain
    falling = np.minimum.accumulate((squares + gain)[::-1])[::-1] - gain
    speeds = np.sqrt(np.minimum(rising, falling).clip(0))
    return _move_times(lengths, speeds[:-1], speeds[1:], plotter.speed, rate, plotter.time_slice)


def _move_times(
    lengths: Reals, first: Reals, last: Reals, limit: float, rate: float, time_slice: float
) -> Reals:
    """The times of moves that speed up from `first`, cruise if they can, and slow to `last`."""
    peak = np.sqrt(np.minimum(limit**2, rate * lengths + (first**2 + last**2) / 2))
    ramps = (2 * peak**2 - first**2 - last**2) / (2 * rate)
    peak = np.maximum(peak, 1e-100)
    times = (2 * peak - first - last) / rate + (lengths - ramps) / peak

    # A driver that works in slices has no room to cruise in a short move. AxiDraw's then rises
    # and falls, or if briefer makes one ramp from halfway up, or if briefer still keeps the peak.
    rise, fall = peak - first + 1e-9, peak - last + 1e-9
    hill = 2 * lengths * (rise + fall) / (rise * (peak + first) + fall * (peak + last))
    ramp = 4 * lengths / (first + peak + 2 * last)
    cruises = lengths >= np.maximum(ramps + time_slice * limit, 4 * time_slice * limit)
    cases = [cruises | (time_slice == 0), hill > 6 * time_slice, ramp > 2 * time_slice]
    return np.asarray(np.select(cases, [times, hill, ramp], lengths / peak))
