"""Cranks and bars that carry a pen over paper, which may turn."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from gearart.errors import GearartError, within
from gearart.geometry.curve import Curve, Points, Reals, as_times, checked_turns
from gearart.geometry.rotor_sum import Closure, closure
from gearart.machines.base import Caution, Machine, drawn_once
from gearart.machines.linkage import presets
from gearart.machines.linkage.joints import (
    JOINTS,
    PLACE,
    SPEED,
    Joint,
    Lengths,
    in_order,
    loose_ends,
)
from gearart.machines.linkage.motion import Motion
from gearart.machines.linkage.travel import Travel, travel_of
from gearart.named import Name, Roster, require_name
from gearart.params import Field, Param, param
from gearart.values import Auto, Choice, Exact, Flag, Several, Whole

MAX_JOINT_TURNS = 500_000
"""Most turns of the fastest crank, times the joints that are checked through each."""
OWNERS = {"speeds": "pintograph", "scissor": "pintograph", "teeth": "cycloid"}

_Exact = Param[Fraction | None, Fraction | float | str | None]


class _Teeth(Several[int]):
    def _items(self, raw: object) -> list[object]:
        return super()._items(raw.replace(":", ",") if isinstance(raw, str) else raw)


class Linkage(Machine):
    """Cranks and bars that carry a pen, over paper that may turn.

    Choose a preset, or name the joints of your own in a design file. A linkage that cannot
    reach, passes a dead point or breaks a limit is refused.
    """

    kind = "linkage"

    preset: Field[str | None] = param(
        Auto(
            Choice("pintograph", "cycloid"),
            "cycloid, or the one that the other options suit, filling the page",
        ),
        "A known machine, at its true size.",
        default=None,
    )
    speeds: Param[tuple[Fraction, ...] | None, Iterable[Fraction | float | str] | str | None] = (
        param(
            Auto(Several(SPEED, 2, 2), ",".join(presets.USUAL_SPEEDS)),
            "Speeds of a pintograph's two cranks, anticlockwise.",
            default=None,
        )
    )
    scissor: Field[bool | None] = param(
        Auto(Flag(), "false"),
        "A pintograph's arms cross, and a second pair carries the pen.",
        default=None,
    )
    teeth: Param[tuple[int, ...] | None, Iterable[int | str] | str | None] = param(
        Auto(_Teeth(Whole(12, 300), 2, 3), ",".join(map(str, presets.USUAL_TEETH))),
        "Teeth of a cycloid machine's turntable, crank gear and, if it moves, pivot gear.",
        default=None,
        usual=(30, 150),
    )
    joints: Param[Mapping[str, Joint] | None, Mapping[str, Any] | str | None] = param(
        Auto(JOINTS, "the preset's"), "The joints by name, in place of a preset.", default=None
    )
    nib: Field[str | None] = param(
        Auto(Name(), "the joint that carries no other"), "The joint that draws.", default=None
    )
    turntable: _Exact = param(
        Auto(SPEED, "0, or a cycloid machine's own"),
        "The paper's turns per unit of time, anticlockwise.",
        default=None,
        usual=(-1, 1),
    )
    paper_center: Lengths = param(
        Auto(PLACE, "0,0"),
        "Where the paper's center is among the joints. It turns about this point.",
        default=None,
        usual=(-100, 100),
    )
    laps: _Exact = param(
        Auto(Exact(0.0001, 1_000_000), "until it closes"),
        "Stop after this many turns of the turntable or, if it stands still, of the first crank.",
        default=None,
    )

    _shorter = "draw part of it with --laps, or use simpler speeds (1/3, not 0.3333)"
    _livelier = "hang the nib on a crank with some radius and speed, or turn the paper"
    _reversible = True
    _wanders = True
    _always_named = ("preset",)
    _displaces = MappingProxyType(
        {
            "preset": ("joints", "nib", "turntable", "paper_center", *OWNERS),
            "joints": ("preset", *OWNERS),
        }
    )

    def _check(self) -> None:
        given = {name: self._table()[name] for name in ("preset", *OWNERS) if vars(self)[name]}
        if self.joints:
            for name, value in given.items():
                raise GearartError(
                    f"{value} has no effect beside joints; set the cranks' own speeds, or "
                    "remove one of the two",
                    name,
                )
            with within("joints"):
                in_order(self.joints)
        for name, owner in OWNERS.items():
            if name in given and owner != self._preset:
                raise GearartError(
                    f"is for a {owner}, and this is a {self._preset}; remove it", name
                )
        if self._preset == "cycloid" and self.turntable is not None:
            raise GearartError(
                f"{self.turntable} has no place in a cycloid machine; give --teeth", "turntable"
            )
        with within("nib"):
            if self.nib:
                require_name(self.nib, self._joints)
            elif len(ends := loose_ends(self._joints)) > 1:
                raise GearartError(f"is missing; name the joint that draws, as in {ends[-1]}")

    def joints_at(self, times: ArrayLike) -> dict[str, Points]:
        """Where each joint is at each of `times`, in mm on the machine's frame."""
        self.curves()
        places = self._motion.places(as_times(times))
        return {name: np.asarray(places[name]) for name in self._joints}

    @property
    def _preset(self) -> str | None:
        if self.joints or self.preset:
            return self.preset
        is_pintograph = self.speeds or self.scissor is not None or self.turntable is not None
        return "pintograph" if is_pintograph else "cycloid"

    @property
    def _joints(self) -> Mapping[str, Joint]:
        if self._preset == "cycloid":
            return presets.cycloid(self.teeth or presets.USUAL_TEETH)
        speeds = self.speeds or presets.USUAL_SPEEDS
        return self.joints or presets.pintograph(speeds, bool(self.scissor))

    @property
    def _nib(self) -> str:
        return self.nib or loose_ends(self._joints)[0]

    @property
    def _paper_speed(self) -> Fraction:
        return Fraction(self._preset == "cycloid") or self.turntable or Fraction(0)

    @property
    def _sized(self) -> bool:
        return bool(self.preset or self.joints)

    def _settled(self, pen_width: float) -> Self:
        if self._preset == "cycloid":
            return self.replace(preset="cycloid", teeth=self.teeth or presets.USUAL_TEETH)
        if self._preset:
            speeds = self.speeds or presets.USUAL_SPEEDS
            return self.replace(preset=self._preset, speeds=speeds, scissor=bool(self.scissor))
        return self.replace(nib=self._nib)

    def _filled(self) -> Self:
        return self.replace(**self._spelled_out("joints"))

    def _spelled_out(self, name: str) -> dict[str, object]:
        if name == "joints":
            own = {"joints": self._joints, "nib": self._nib, "turntable": self._paper_speed or None}
            return dict.fromkeys(("preset", *OWNERS)) | own
        usual = {"paper_center": (0, 0), "teeth": presets.USUAL_TEETH}
        return {name: (usual | {"speeds": presets.USUAL_SPEEDS}).get(name)}

    @property
    def _motion(self) -> Motion:
        return Motion(Roster(self._joints))

    @property
    def _closure(self) -> Closure:
        center = complex(*self.paper_center or (0, 0))
        return self._motion.moving(self._nib).closure_on(self._paper_speed, center)

    @property
    def _lap_speed(self) -> Fraction:
        return abs(self._paper_speed or next(iter(self._motion.speeds.values()), Fraction(1)))

    @property
    def _duration(self) -> Fraction:
        period = self._closure.period
        return min(period, self.laps / self._lap_speed) if self.laps else period

    @property
    def _travel(self) -> Travel:
        """Until the drawing ends, or the joints are all back where they started."""
        motion = self._motion
        end = min(self._duration, closure(motion.speeds.values()).period)
        turns = checked_turns(motion.fastest * end, "laps", self._shorter)
        if turns * len(motion.joints) > MAX_JOINT_TURNS:
            raise GearartError(
                f"{len(motion.joints)} joints would be followed through {turns:,.0f} turns, and "
                f"the limit is {MAX_JOINT_TURNS // len(motion.joints):,}; {self._shorter}",
                "laps",
            )
        return travel_of(motion, float(end))

    def _curves(self) -> tuple[Curve, ...]:
        nib, (period, symmetry), duration = self._nib, self._closure, self._duration
        motion, center = self._motion.moving(nib), complex(*self.paper_center or (0, 0))
        # A bar can swing back and forth twice in a turn of its crank.
        pace = 2 * motion.fastest + abs(self._paper_speed)
        turns = checked_turns(pace * duration, "laps", self._shorter)
        if jam := self._travel.jam:
            raise GearartError(f"{jam.problem}; {jam.remedy}", f"joints.{jam.joint}")
        spin = -1j * math.tau * float(self._paper_speed)

        def path(times: Reals) -> Points:
            on_frame = motion.places(times)[nib] - center
            return np.asarray(on_frame * np.exp(spin * times)) if spin else on_frame

        curve = Curve(path, (0.0, float(duration)), turns, _sudden=True)
        if duration < period:
            return (curve,)
        return (replace(curve, closed=True, laps=period * self._lap_speed, symmetry=symmetry),)

    def _label(self) -> str:
        if self._preset == "cycloid":
            return f"cycloid {':'.join(map(str, self.teeth or presets.USUAL_TEETH))}"
        speeds = [*self._motion.speeds.values(), *filter(None, [self._paper_speed])]
        name = "scissor" if self.scissor else self._preset or f"{len(self._joints)} joints"
        return " ".join([name, *(str(SPEED.write(speed)) for speed in speeds[:4])])

    def _recipe(self) -> dict[str, str]:
        phrases = super()._recipe() | {"scissor": "scissor" * bool(self.scissor), "nib": ""}
        if self.joints:
            speeds = " ".join(str(SPEED.write(s)) for s in [*self._motion.speeds.values()][:6])
            phrases["joints"] = f"{len(self.joints)} joints" + f", speeds {speeds}" * bool(speeds)
        return {name: phrase for name, phrase in phrases.items() if phrase}

    def _cautions(self) -> Iterator[Caution]:
        yield from drawn_once(self.laps, self._closure.period * self._lap_speed)
        yield from self._stretched_bars()

    def _stretched_bars(self) -> Iterator[Caution]:
        for name, joint in self._joints.items():
            if joint.along and not self._travel.is_rigid(name):
                least, most = (end.value for end in self._travel.apart(name))
                yield Caution(
                    f"{' and '.join(joint.along)} are from {least:.4g} to {most:.4g} mm apart, so "
                    "no bar can join them; write slide for a rod that slides through the second",
                    f"joints.{name}.along",
                )
