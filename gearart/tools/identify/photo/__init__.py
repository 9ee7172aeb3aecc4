"""Gear curves in the ink of a photograph, where the order of drawing is lost."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from gearart.errors import OnProgress, counted
from gearart.formats.photos import Photo
from gearart.geometry.curve import Points
from gearart.geometry.plot import Plot
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.tools.overlay import PICTURED_WIDTH, overlay_on_photo
from gearart.tools.photos.ink import NO_LINES, Ink, read_ink
from gearart.tools.photos.inks import color_of, separate_inks
from gearart.tools.photos.view import View
from gearart.tools.symmetry import photo_band
from ..findings import ExactFit, Findings, MatchedCurve, fit_alike
from ..fitting import Fit
from ..options import IdentifyOptions
from . import families
from .families import Known
from .snapping import Agreement
from .survey import PhotoSurvey

_SAME_CENTER = 0.006  # of the first figure's radius
_NO_SLACK = 0.004  # of the ring's radius
_WITHOUT_SLACK = 0.003  # of the width: the rms up to which a curve without slack is a runner-up


def find_in_photo(photo: Photo, settings: IdentifyOptions, progress: OnProgress) -> Findings:
    band = _band(settings)
    ink = read_ink(photo, lambda: progress(0))
    survey = PhotoSurvey(ink, [*_likely_gears(settings)], band, progress)
    fitted = survey.curves or [[fit] for fit in survey.partial[:1]]
    if not fitted:
        return Findings((), 0, [_why_not(survey)], lambda lines: _overlay(photo, [], lines), False)

    # Each curve has a view of its own. The first one's straightens the page.
    page = fitted[0][0].placed.view.upright()
    centers = np.array([_placing(fits[0].placed.view, page)[0] for fits in fitted])
    page = page.shifted(
        complex(*((side.min() + side.max()) / 2 for side in (centers.real, centers.imag)))
    )
    inks = _inks(ink, [fits[0] for fits in fitted])
    curves = [
        _on_page(fits, page)._replace(ink=own) for fits, own in zip(fitted, inks, strict=True)
    ]
    views = [_page_view(fits[0].placed.view, page) for fits in fitted]
    found = Findings(
        curves, survey.share, [*_notes(survey)], lambda lines: _overlay(photo, views, lines), False
    )
    found = found.scaled(PICTURED_WIDTH / found.across)
    return (
        found
        if survey.curves
        else found._replace(
            curves=(), share=survey.partial_share, partial=found.curves[0], notes=[_why_not(survey)]
        )
    )


def _band(settings: IdentifyOptions) -> float | None:
    """The tolerance, over a figure's radius."""
    if not settings.tolerance:
        return None
    length, share = settings.tolerance
    return photo_band(
        (0, length / settings.width) if length and settings.width else (length, share)
    )


def _likely_gears(settings: IdentifyOptions) -> Iterator[Known]:
    """The train that was given, or else those of the kit, or of the kits that come with gearart."""
    if settings.train and len(settings.train) == 2:
        (ring, carrier), (cutout, wheel) = settings.train
        if ring > carrier > cutout > wheel:
            yield Known((Fraction(carrier, ring), Fraction(wheel, cutout)), cutout / carrier)
    else:
        for kit in [settings.kit] if settings.kit else map(Kit, SHIPPED):
            yield from families.in_kit(kit)


def _placing(view: View, page: View) -> tuple[complex, complex]:
    """The shift and the factor that take a figure's frame to the page's, near its center."""
    steps = np.array([0, 1, 1j, -1, -1j]) / 10
    center, *around = page.straightened(view.seen(steps))
    return center if abs(center) > _SAME_CENTER else 0j, complex(
        np.mean((around - center) / steps[1:])
    )


def _page_view(view: View, page: View) -> View:
    """A figure's own view, with the page's frame."""
    center, factor = _placing(view, page)
    return view.scaled(1 / factor).shifted(-center)


def _on_page(fits: Sequence[Agreement], page: View) -> MatchedCurve:
    candidates: list[ExactFit] = []
    width = 2 * abs(_placing(fits[0].placed.view, page)[1])
    for one in fits:
        factor = _placing(one.placed.view, page)[1] / width
        model = one.fit.model
        model = model._replace(
            radius=model.radius * abs(factor), turn=model.turn + float(np.angle(factor))
        )
        fit = (
            one.fit._replace(model=model, points=one.fit.points * factor).sample().matched_to(model)
        )
        candidates += (ExactFit(own, one.placed.ratios) for own in _with_and_without_slack(fit))
    origin = _placing(fits[0].placed.view, page)[0]
    return MatchedCurve(candidates, width, origin, candidates[0].fit.points * width + origin)


def _with_and_without_slack(fit: Fit) -> list[Fit]:
    tight = fit._replace(model=fit.model._replace(slack=0))
    tight = tight.fitted([name for name in tight.model.free if name != "cutout"], 10)
    tight = tight._replace(model=tight.model.normalized())
    if fit.model.slack < _NO_SLACK and fit_alike(tight, fit):
        return [tight]
    return [fit, tight] if tight.rms() < _WITHOUT_SLACK else [fit]


def _inks(ink: Ink, fits: Sequence[Agreement]) -> list[str | None]:
    """The color of each curve, if they are not all alike."""
    groups = separate_inks(ink) if len(fits) > 1 else []
    own = [int(np.argmax([group[fit.marks].sum() for group in groups] or 0)) for fit in fits]
    return [color_of(ink, groups[n]) if len({*own}) > 1 else None for n in own]


def _overlay(photo: Photo, views: Sequence[View], lines: Sequence[Points]) -> Plot:
    return overlay_on_photo(photo, "gears", [v.seen(z) for v, z in zip(views, lines, strict=True)])


def _notes(survey: PhotoSurvey) -> Iterator[str]:
    if survey.share < 0.9:
        yield f"{1 - survey.share:.0%} of the figure's ink is on no curve, and is left out"
    if others := sum(figure.pose.order > 2 and figure.pose.gain > 1 for figure in survey.failures):
        yield f"no gears were found for {counted(others, 'other figure')}; crop the picture to one"
    if survey.is_cut_short:
        yield "the search reached its limit, so there may be more curves; crop the picture to fewer"


def _why_not(survey: PhotoSurvey) -> str:
    if not survey.failures:
        return NO_LINES
    order = survey.failures[0].pose.order if survey.failures[0].pose.gain > 1 else 1
    seen = f"it has {order}-fold symmetry, but " if order > 2 else ""
    return (
        f"{seen}no spiro, and no wheel within a wheel, lies on this ink; if gears drew it, give "
        "--kit or --train, and a picture of the whole curve that shows its lines apart"
    )
