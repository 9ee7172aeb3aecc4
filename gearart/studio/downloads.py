"""The files that the page can download. Each is what the command line would write."""

from pathlib import Path

from gearart.design.design import Design
from gearart.design.toml import write_design
from gearart.errors import OnProgress
from gearart.formats.export import read_options, suffixes
from gearart.formats.input_files import without_files
from gearart.render import render
from gearart.tools.animate import AnimateOptions, make_animation
from gearart.tools.draw import Drawing
from gearart.tools.info.card import card_pdf
from gearart.tools.info.steps import recipe_steps
from gearart.tools.sound import SoundOptions, make_sound
from .facts import file_stem
from .requests import BadRequest, Fields

_PREPARING = 0.1  # of the work for a GIF, roughly; the rest is its frames
_NO_FILES = "the studio opens none by name. Choose the file, or type values as in grbl,speed=30"


def download(request: Fields, progress: OnProgress) -> dict[str, object]:
    design, form = request.design(), request.get("format", str)
    name = f"{file_stem(design)}{'-card.pdf' if form == 'card' else f'.{form}'}"
    return {"name": name, "file": _content(design, form, request, progress)}


def _content(design: Design, form: str, request: Fields, progress: OnProgress) -> bytes:
    if form == "toml":  # as it stands, so that work can be saved before it fits the page
        return write_design(design).encode()
    if f".{form}" in suffixes("picture"):
        return Drawing.of(render(design, progress)).encode(f".{form}")
    if form in ("gcode", "dxf"):
        device = request.get("device", str) if form == "gcode" else None
        with without_files(_NO_FILES), request.file_at_hand() as name:
            options = read_options(
                [Path(f"drawing.{form}")], {"device": device and (name or device)}
            )
        return Drawing.of(render(design, progress)).encode(f".{form}", **options)
    if form == "card":
        drawing = render(design, progress)
        return card_pdf(drawing, [*recipe_steps(drawing)], progress)
    if form == "gif":
        film = make_animation(design, AnimateOptions(), lambda part: progress(_PREPARING * part))
        return film.encode(".gif", lambda part: progress(_PREPARING + (1 - _PREPARING) * part))
    if form in ("scope.wav", "melody.wav"):
        return make_sound(design, SoundOptions(voice=form.removesuffix(".wav")), progress).encode()
    raise BadRequest("format is unknown")
