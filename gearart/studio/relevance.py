"""Which parameters get a control, and where."""

from collections.abc import Mapping

from gearart.design.design import Design
from gearart.design.figure import Figure
from gearart.kinds.geared.base import Gears
from gearart.kinds.harmonograph.machine import Harmonograph
from gearart.kinds.linkage.joints import TYPES, Joint
from gearart.kinds.linkage.machine import OWNERS, Linkage
from gearart.kinds.rig.pendulums import SIZES, RigPart, RigPendulum
from gearart.kinds.simulated.base import Simulated
from gearart.kinds.table.fittings import Support
from gearart.params import Model

SELDOM = {"module", "slack", "laps", "wait", "integrator", "step", "paper_center", "lock", "nib"}
"""A machine's parameters that are folded away."""
SECTIONS = {"Sweep": ("sweep", "copies"), "Pens": ("pens", "pen_width", "color_by")}
"""A figure's other parameters are its placement."""
_NEW_SIZE, _NEW_STIFFNESS = "100mm", "200N/m"


def idle(model: Model) -> set[str]:
    """The parameters that have no place beside the model's other values, and are not given."""
    return {name for name in _out_of_place(model) if model.is_default(name)}


def following(item: object, name: str, value: object) -> dict[str, object]:
    """What must change in a list's item, for it to take a new value."""
    match item:
        case RigPendulum() if name in ("pivot", "carries", "hangs_from"):
            chosen = item.params[name].value.read(value)
            return dict.fromkeys(_unneeded(vars(item) | {name: chosen}))
        case RigPart() if name == "shape":
            shape = item.params[name].value.read(value)
            dropped = {key: item.params[key].default for key in _not_of(shape)}
            return dropped | {key: vars(item)[key] or _NEW_SIZE for key in SIZES[shape]}
        case Support(stiffness=None) if (name, value) == ("type", "spring"):
            return {"stiffness": _NEW_STIFFNESS}
    return {}


def _unneeded(values: Mapping[str, object]) -> set[str]:
    needs = RigPendulum.needs(values)
    return {name for names, (is_met, _) in needs.items() if not is_met for name in names}


def _not_of(shape: str) -> set[str]:
    others = {"point": {"upright"}, "rod": {"upright", "slides"}}.get(shape, set())
    return others | ({name for sizes in SIZES.values() for name in sizes} - {*SIZES[shape]})


def _out_of_place(model: Model) -> set[str]:
    match model:
        case Gears():
            return ({"hole"} if not model.kit else set()) | ({"shift"} if not model.hole else set())
        case Harmonograph(pendulums=pendulums) if pendulums:
            return set(model.displaces["pendulums"]) - {"half_life"}
        case Linkage():
            names = {name for name, owner in OWNERS.items() if owner != model.preset_used}
            return names | ({"turntable"} if model.preset_used == "cycloid" else set())
        case Joint():
            return model.params.keys() - {model.joint_type, *TYPES[model.joint_type]}
        case RigPendulum():
            return _unneeded(vars(model))
        case RigPart():
            return _not_of(model.shape)
        case Simulated(integrator="adaptive"):
            return {"step"}
        case Figure():
            needs = {
                "copies": model.sweep,
                "hide_gap": model.hide,
                "around_radius": model.around > 1,
            }
            return {name for name, is_met in needs.items() if not is_met}
        case Design(caption=(), edition=None):
            return {name for name in model.params if name.startswith("caption_")}
    return set()
