"""Mechanisms that move by Newton's laws. Everything in here is in meters, kilograms and seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Physics:
    """What a simulation shows of a machine. Times are in seconds."""

    periods: tuple[float, ...]
    """Of its natural modes in small swings without drag, slowest first."""
    energy_drift: float
    """The most energy that work does not account for, as a share of the most it was given."""
    stops: float | None
    """When friction brings the pen to a dead stop, if that is within the duration."""
