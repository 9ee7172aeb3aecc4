"""The settings of a sound, and its file."""

import base64
import io
import os
import wave
from dataclasses import dataclass

import numpy as np

from gearart.design.design import Design
from gearart.errors import GearartError, OnProgress, no_progress
from gearart.geometry.curve import Reals
from gearart.params import Field, Model, Omitted, param
from gearart.params.units import FREQUENCY, TIME
from gearart.params.values import Choice, Real, Whole
from gearart.render import render_to_play
from gearart.tools.saving.outputs import Outputs
from .melody import HIGHEST_RATIO, melody
from .notes import Note
from .scope import USUAL_NOTE, scope

SOUND_SUFFIXES = (".wav",)
MAX_SAMPLES = 15_000_000
_PEAK = 0.8  # of full scale, which leaves room for the peaks between samples
_FADE = 0.03  # seconds


class SoundOptions(Model):
    voice: Field[str] = param(
        "The pen's x and y as left and right, or a tune from its radius and curvature.",
        Choice("scope", "melody"),
        default="scope",
    )
    note: Field[float | None] = param(
        "The pitch of the figure's slowest strong motion, or the lowest of a melody.",
        Note(),
        default=Omitted("A3; for a scope, octaves lower if fine detail needs it"),
    )
    seconds: Field[float | None] = param(
        "How long it sounds.",
        Real(0.1, 1800, TIME),
        default=Omitted("5 or the whole figure; for a melody, 12 to 45"),
    )
    sample_rate: Field[int] = param(
        "Samples a second.", Whole(8000, 384_000, FREQUENCY), default=48_000
    )

    noun = "sound"

    @property
    def longest_seconds(self) -> int:
        return MAX_SAMPLES // self.sample_rate

    def check_values(self) -> None:
        if (self.seconds or 0) > self.longest_seconds:
            raise GearartError(
                f"{self.seconds:g} s is over the limit of {MAX_SAMPLES:,} samples; give up to "
                f"{self.longest_seconds} s, or a lower --sample-rate",
                "seconds",
            )
        highest = self.sample_rate / (HIGHEST_RATIO if self.voice == "melody" else 2.5)
        if (self.note or 0) > highest:
            raise GearartError(
                f"{self.note:.5g} Hz is too high for {self.sample_rate:,} samples a second; give "
                f"up to {int(highest)} Hz, or a higher --sample-rate",
                "note",
            )


@dataclass(frozen=True, eq=False, repr=False)
class Sound:
    """A drawing to listen to. `gearart.sound` makes one, and a notebook plays it."""

    samples: Reals
    """Read-only rows of left and right, between -1 and 1."""
    sample_rate: int
    note: float
    """In Hz."""

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.sample_rate

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a 16-bit stereo .wav, whole or not at all."""
        Outputs(overwrite).save(path, SOUND_SUFFIXES, self.encode)

    def encode(self, suffix: str = ".wav") -> bytes:
        output = io.BytesIO()
        with wave.open(output, "wb") as file:
            file.setparams((2, 2, self.sample_rate, len(self.samples), "NONE", ""))
            file.writeframes(np.round(self.samples * 32767).astype(np.int16).tobytes())
        return output.getvalue()

    def summary(self) -> str:
        return f"{self.seconds:.4g} s on {self.note:.4g} Hz, {self.sample_rate:,} samples a second"

    def __repr__(self) -> str:
        return f"<Sound: {self.summary()}>"

    def _repr_html_(self) -> str:
        data = base64.b64encode(self.encode()).decode()
        return f'<audio controls src="data:audio/wav;base64,{data}"></audio>'


def make_sound(design: Design, settings: SoundOptions, progress: OnProgress = no_progress) -> Sound:
    curves = render_to_play(design, lambda part: progress(part / 2)).curves
    rate, note, seconds = settings.sample_rate, settings.note, settings.seconds
    if settings.voice == "scope":
        signal, note = scope(curves, note, seconds, rate, settings.longest_seconds)
    else:
        note = note or USUAL_NOTE
        signal = melody(curves, note, seconds, rate, lambda part: progress(0.5 + part / 2))
    samples = signal.view(np.float64).reshape(-1, 2)
    fade = np.sin(np.linspace(0, np.pi / 2, round(_FADE * rate)))[:, None] ** 2
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    samples *= _PEAK / max(samples.max(), -samples.min(), 1e-100)
    samples.flags.writeable = False
    return Sound(samples, rate, note)
