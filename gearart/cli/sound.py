from gearart.tools.sound import SOUND_SUFFIXES, SoundOptions, make_sound
from .output import VerbOutputs
from .terminal import Progress
from .verb import SOURCE, GivenSource, verb


@verb(
    SOURCE,
    outputs="A .wav file.  [default: a new one named after the source]",
    settings=SoundOptions,
)
def sound(source: GivenSource, settings: SoundOptions, out: VerbOutputs) -> None:
    """Record SOURCE as sound. An oscilloscope in X-Y mode draws the figure from it, and a 3:2
    harmonograph sounds a fifth. With --voice melody it is a tune instead.

    It takes the sources and options of gearart draw.
    """
    design = source.design()
    out = out.checked(SOUND_SUFFIXES, source.stem)
    with Progress("Recording") as progress:
        made = make_sound(design, settings, progress.advance)
        out.write_all(made.encode)
    facts = {"seconds": made.seconds, "sample_rate": made.sample_rate, "note_hz": made.note}
    out.report(facts, made.summary())
