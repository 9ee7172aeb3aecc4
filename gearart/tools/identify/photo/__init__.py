"""Gear curves in the ink of a photograph, where the order of drawing is lost."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from gearart.errors import GearartError, OnProgress, counted
from gearart.formats.photos import Photo
from gearart.geometry.curve import Points
from gearart.geometry.plot import Plot
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.tools.overlay import PICTURED_WIDTH, overlay_on_photo
from gearart.tools.photos.figures import InkFigure
from gearart.tools.photos.ink import NO_LINES, Ink, read_ink
from gearart.tools.photos.inks import color_of, separate_inks
from gearart.tools.photos.view import View
from gearart.tools.symmetry import photo_band
from ..findings import Findings
from ..options import IdentifyOptions
from . import families
from .families import Known
from .page import Page
from .snapping import Agreement
from .survey import PhotoSurvey

_CLEAR_GAIN = 1  # of a symmetry that is worth a mention


def find_in_photo(photo: Photo, settings: IdentifyOptions, progress: OnProgress) -> Findings:
    band = _band(settings)
    ink = read_ink(photo, lambda: progress(0))
    survey = PhotoSurvey(ink, [*_likely_gears(settings)], band, progress)
    why = _why_not(survey, settings)
    nothing = Findings((), survey.partial_share, [why], partial(_overlay, photo, []), False)
    if not (fitted := survey.curves or [[fit] for fit in survey.partial[:1]]):
        return nothing
    best = [fits[0] for fits in fitted]
    page = Page([fit.placed.view for fit in best])
    views = [page.view_near(fit.placed.view) for fit in best]
    curves = [*map(page.curve, fitted, _inks(ink, best))]
    found = Findings(
        curves, survey.share, [*_notes(survey)], partial(_overlay, photo, views), False
    )
    found = found._replace(line_width=ink.line_width / views[0].radius)
    found = found.scaled(PICTURED_WIDTH / found.across)
    return found if survey.curves else nothing._replace(partial=found.curves[0])


def _band(settings: IdentifyOptions) -> float | None:
    """The tolerance, over a figure's radius, if one was given."""
    if not settings.tolerance:
        return None
    length, share = settings.tolerance
    if length and not settings.width:
        problem = f"{length:g} mm means nothing in a picture of unknown size"
        raise GearartError(f"{problem}; give --width too, or a share such as 1%", "tolerance")
    return photo_band((0, share or length / (settings.width or 1)))


def _likely_gears(settings: IdentifyOptions) -> Iterator[Known]:
    """The train that was given, or else those of the kit, or of the kits that come with gearart."""
    if settings.train and len(settings.train) == 2:
        (ring, carrier), (cutout, wheel) = settings.train
        if ring > carrier > cutout > wheel:
            yield Known((Fraction(carrier, ring), Fraction(wheel, cutout)), cutout / carrier)
    else:
        for kit in [settings.kit] if settings.kit else map(Kit, SHIPPED):
            yield from families.in_kit(kit)


def _inks(ink: Ink, fits: Sequence[Agreement]) -> list[str | None]:
    """The color of each curve, if they are not all alike."""
    groups = separate_inks(ink) if len(fits) > 1 else []
    own = [int(np.argmax([group[fit.marks].sum() for group in groups] or 0)) for fit in fits]
    return [color_of(ink, groups[n]) if len({*own}) > 1 else None for n in own]


def _overlay(photo: Photo, views: Sequence[View], lines: Sequence[Points]) -> Plot:
    return overlay_on_photo(photo, "gears", [*map(View.seen, views, lines)])


def _notes(survey: PhotoSurvey) -> Iterator[str]:
    if survey.share < 0.9:
        yield f"{1 - survey.share:.0%} of the figure's ink is on no curve, and is left out"
    if others := sum(_order_of(figure) > 2 for figure in survey.failures):
        yield f"no gears were found for {counted(others, 'other figure')}; crop the picture to one"
    if survey.is_cut_short:
        yield "the search reached its limit, so there may be more curves; crop the picture to fewer"


def _order_of(figure: InkFigure) -> int:
    return figure.pose.order if figure.pose.gain > _CLEAR_GAIN else 1


def _why_not(survey: PhotoSurvey, settings: IdentifyOptions) -> str:
    if not survey.failures:
        return NO_LINES
    order = _order_of(survey.failures[0])
    seen = f"it has {order}-fold symmetry, but " if order > 2 else ""
    more = "" if settings.kit or settings.given_teeth else ", and --kit or --train if you know them"
    return (
        f"{seen}no spiro, and no wheel within a wheel, lies on this ink; if gears drew it, give a "
        f"picture of the whole curve that shows its lines apart{more}"
    )
