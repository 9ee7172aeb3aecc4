"""Finding the gears that drew a drawing: the result, and its notes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.errors import GearartError, OnProgress, no_progress
from gearart.formats.photos import Photo
from gearart.geometry.curve import Points
from gearart.geometry.plot import Plot
from gearart.kinds.geared.declarations import HOLE
from gearart.mechanics.gears.contents import MAX_HOLES
from gearart.mechanics.gears.kit import SHIPPED, Kit
from gearart.params.values import Whole
from gearart.tools.overlay import save_overlay
from gearart.tools.saving.outputs import Outputs
from .answers import Answer, answer_for, choices_for, enlargement, is_its_size
from .calibration import Calibration, calibration_from, require_knowns
from .findings import NOISE, Findings, MatchedCurve, fit_alike
from .options import IdentifyOptions
from .survey import find_in_lines
from .teeth import PlacedMachine, cutout_error

_MOST_ANSWERS = 5
_MAX_CUTOUT_ERROR = 0.02  # of the carrier
_ANY_GEARS = IdentifyOptions()


@dataclass(frozen=True, eq=False)
class Identification:
    """What `gearart.identify` found. It is true if any gears fit."""

    answers: tuple[Answer, ...]
    """The best, and then the runners-up."""
    notes: tuple[str, ...]
    """What the drawing leaves open, or why nothing fits."""
    findings: Findings = field(repr=False)
    settings: IdentifyOptions = field(repr=False)
    choices: Sequence[Sequence[PlacedMachine]] = field(default=(), repr=False)
    """For each curve, the best first."""

    def __bool__(self) -> bool:
        return bool(self.answers)

    @property
    def design(self) -> Design:
        """The best answer's design. Raises GearartError if there is none."""
        return self._best.design

    def save_overlay(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a .svg, .png or .pdf of the best answer over the drawing."""
        save_overlay(path, self.overlay(), overwrite)

    def save_kit(
        self,
        path: str | os.PathLike[str],
        *,
        hole: int | str | Iterable[int] | None = None,
        overwrite: bool = False,
    ) -> Kit:
        """Write a kit file with the module, the slack and the holes that the drawing shows.

        `hole` has the number of each curve's hole, the widest curve's first.
        """
        measured, outputs = self.calibration(read_holes(hole)), Outputs(overwrite, "calibrate")
        measured.refuse_loss(Path(path), outputs)
        outputs.save(path, [".toml"], lambda suffix: measured.text.encode())
        return Kit(path)

    def overlay(self) -> Plot:
        return self.findings.overlay(self._best.lines)

    def calibration(self, holes: Sequence[int] | None) -> Calibration:
        _ = self._best
        require_knowns(self.settings, self.findings.has_size)
        best, given = self.choices[0][0], self.settings
        if best.machine.cutouts and not (given.kit or given.train or (given.ring and given.wheel)):
            problem = f"{given.given_teeth} does not settle the teeth of both pairs"
            raise GearartError(f"{problem}; give them all with --train", "calibrate")
        rivals = [
            one for one in _same_curve(self.choices[0]) if is_its_size(one) == is_its_size(best)
        ]
        choices = [own[0] for own in self.choices]
        return calibration_from(choices, rivals, holes, self.findings.line_width)

    def with_kit(self, kit: Kit) -> "Identification":
        return _answered(self.findings, self.settings.replace(kit=kit), no_progress)

    @property
    def _best(self) -> Answer:
        if not self.answers:
            raise GearartError(f"no gears fit: {self.notes[0]}", "source")
        return self.answers[0]


def read_holes(raw: object) -> Sequence[int] | None:
    if raw is None:
        return None
    holes: tuple[int, ...] = HOLE.value.read_as("hole", raw)
    return [Whole(1, MAX_HOLES).read_as("hole", number) for number in holes]


def identify_gears(
    source: Photo | Sequence[Points], settings: IdentifyOptions, progress: OnProgress = no_progress
) -> Identification:
    """Lines are in mm with y down."""
    if isinstance(source, Photo):
        from .photo import find_in_photo

        found = find_in_photo(source, settings, progress)
    else:
        found = find_in_lines(source, settings.tolerance, progress)
    if not found.curves:
        return Identification((), (_why_not(found),), found, settings)
    if settings.width:
        found = found.scaled(settings.width / found.across)._replace(has_size=True)
    return _answered(found, settings, progress)


def _answered(found: Findings, settings: IdentifyOptions, progress: OnProgress) -> Identification:
    options = _options(found, settings)
    if not options[-1]:
        why = _why_no_parts(found.curves[len(options) - 1], settings)
        return Identification((), (why,), found, settings)
    if not (found.has_size or settings.kit):  # then it is as large as real gears need to be
        larger = max(own[0].machine.module_mm / own[0].module for own in options)
        if larger > 1:
            options = _options(found := found.scaled(larger), settings)
    answers = []
    for rank in range(min(_MOST_ANSWERS, *map(len, options))):
        progress(1)
        answers.append(answer_for(found, [own[rank] for own in options]))
    notes = (*found.notes, *_notes(found, options, answers[0].drawable, settings))
    return Identification(tuple(answers), tuple(dict.fromkeys(notes)), found, settings, options)


def _options(found: Findings, settings: IdentifyOptions) -> list[list[PlacedMachine]]:
    """The machines for each curve, as far as the first that has none."""
    options: list[list[PlacedMachine]] = []
    for curve in found.curves:
        options.append(choices_for(curve, settings, found.has_size, [own[0] for own in options]))
        if not options[-1]:
            break
    return options


def _same_curve(choices: Sequence[PlacedMachine]) -> list[PlacedMachine]:
    """Those with other teeth than the first, which fit as well and have no more faults."""
    best = choices[0]
    others: dict[object, PlacedMachine] = {}
    for one in choices:
        if one.machine.pairs != best.machine.pairs and fit_alike(one.fit, best.fit):
            others.setdefault(one.machine.pairs, one)
    return [one for one in others.values() if one.faults <= best.faults]


def _notes(
    found: Findings,
    options: Sequence[Sequence[PlacedMachine]],
    drawable: bool,
    settings: IdentifyOptions,
) -> Iterator[str]:
    for curve, (placed, *_) in zip(found.curves, options, strict=True):
        (fit, ratios), *rest = curve.candidates
        others = (
            one.fit
            for one in rest
            if (one.ratios, one.fit.model.drive) != (ratios, fit.model.drive)
        )
        if any(fit_alike(other, fit) for other in others) and len(_any_gears(curve)) > 1:
            yield "another curve fits as well, so the drawing does not settle which it is"
        if placed.machine.kit:
            yield from _kit_notes(curve, placed)
        elif fit.model.drive and not settings.train and cutout_error(fit) > _MAX_CUTOUT_ERROR:
            yield "the curve does not settle the cut-out's size, and offset and reach go with it"
    if not drawable:
        yield "gearart check, given the design, says why real gears cannot draw it as it is"
    best = options[0][0]
    if not (settings.kit or settings.given_teeth):
        yield "a curve shows only the ratios of teeth, so multiples of them draw it too"
    for name in [] if settings.kit or not best.machine.cutouts else SHIPPED:
        parts = choices_for(found.curves[0], settings.replace(kit=name), found.has_size)
        if parts and fit_alike(parts[0].fit, best.fit):
            yield f"parts of {name} draw it as well; add --kit {name}"
    if not (found.has_size or settings.kit):
        yield f"a picture has no size, so this counts as {found.across:.0f} mm wide; give --width"
    elif not found.has_size and _same_curve(options[0]):
        yield "other parts of the kit draw the same at another size; give --width or --ring"
    elif found.has_size and abs((size := enlargement(best)) - 1) > 0.01:
        yield f"the drawing is {size:.3g} times as large as the kit draws it"


def _kit_notes(curve: MatchedCurve, placed: PlacedMachine) -> Iterator[str]:
    machine, fit = placed.machine, curve.candidates[0].fit
    if placed.fit.rms() > fit.rms() + 10 * NOISE and not fit_alike(placed.fit, fit):
        for exact in _any_gears(curve)[:1]:
            yield f"the kit only comes near: {recipe(Design(exact.machine))} fits better"
    if machine.kit and (reach := machine.reach) is not None and (holes := machine.hole_reaches):
        nearest = min(holes, key=lambda number: abs(holes[number] - reach))
        is_guess = machine.kit.marked_holes[machine.pairs[-1][1]][nearest].estimated
        remedy = ", but its place is a guess; --calibrate measures it" * is_guess
        yield f"hole {nearest} is nearest{remedy}"


def _any_gears(curve: MatchedCurve) -> list[PlacedMachine]:
    return choices_for(curve, _ANY_GEARS, True)


def _why_not(found: Findings) -> str:
    if found.partial and (choices := _any_gears(found.partial)):
        return (
            f"{recipe(Design(choices[0].machine))} draws part of it, but gears account for "
            f"only {found.share:.0%} of the line; remove the rest"
        )
    return found.notes[0]


def _why_no_parts(curve: MatchedCurve, settings: IdentifyOptions) -> str:
    kit, teeth = settings.kit, settings.given_teeth
    if not (kit or teeth) or not (choices := _any_gears(curve)):
        return "it follows a train of wheels, but one whose parts could not be made"
    gears = recipe(Design(choices[0].machine))
    if kit and (not teeth or choices_for(curve, settings.replace(kit=None), True)):
        return f"{gears} draws it, but no parts of {kit.name} come near; leave out --kit"
    return f"{gears} draws it, but no gears with {teeth} do; check those teeth, or leave them out"
