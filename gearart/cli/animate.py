from gearart.tools.animate import ANIMATION_SUFFIXES, AnimateOptions, make_animation
from .output import VerbOutputs
from .terminal import Progress
from .verb import SOURCE, GivenSource, verb


@verb(
    SOURCE,
    outputs="A .gif, or an .svg that plays in a browser. Repeatable.  "
    "[default: a new GIF named after the source]",
    settings=AnimateOptions,
)
def animate(source: GivenSource, settings: AnimateOptions, out: VerbOutputs) -> None:
    """Film SOURCE as it is drawn, with its gears, arms or pendulums moving.

    It takes the sources and options of gearart draw.
    """
    design = source.design()
    out = out.checked(ANIMATION_SUFFIXES, source.stem)
    with Progress("Drawing") as progress:
        made = make_animation(design, settings, progress.advance)
        progress.begin("Filming")
        out.write_all(lambda suffix: made.encode(suffix, progress.advance))
    facts = {"seconds": made.seconds, "frames": made.frames, "size_px": made.size}
    out.report(facts, made.summary())
