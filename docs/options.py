"""Prints docs/options.md from the declared parameters. Run it with `make docs`."""

from collections.abc import Iterator, Mapping
from typing import Any

from gearart import Arm, Joint, Link, Pen, Pendulum, Plotter
from gearart.cli.gallery import GalleryOptions
from gearart.cli.options import default_text
from gearart.cli.studio import StudioOptions
from gearart.design.design import SETUP
from gearart.design.figure import PLACEMENT
from gearart.kinds.registry import all_kinds
from gearart.kinds.rig.pendulums import Kick, RigPart, RigPendulum
from gearart.kinds.table.fittings import Force, Slide, Support, Turn, Weight
from gearart.mechanics.gears.contents import Contents, Ring, Wheel
from gearart.params import Param
from gearart.tools.animate import AnimateOptions
from gearart.tools.explore import ExploreOptions
from gearart.tools.find import FindOptions
from gearart.tools.identify import IdentifyOptions
from gearart.tools.info.report import InfoOptions
from gearart.tools.parts import PartsOptions
from gearart.tools.sound import SoundOptions
from gearart.tools.trace import TraceOptions

INTRO = """# Options

<!-- Written by docs/options.py. Edit the declarations, then run `make docs`. -->

Each name is a flag (with `-` for `_`), a key in a design file and a Python argument. A verb's own
options are not keys, `gallery` has no Python call, and the tables from Arm on have no flags.
A list of parts is a repeated flag in the singular, as `arms` is `--arm`, and a kit's `rings` and
`wheels` may be written `[[ring]]` and `[[wheel]]`. Where a default is given in words, the value
`auto` restores it. "Usual" is a range worth exploring, not a limit."""


def table(title: str, params: Mapping[str, Param[Any, Any]]) -> Iterator[str]:
    yield f"\n## {title}\n"
    yield "| Name | Meaning | Takes | Usual | Default |"
    yield "|---|---|---|---|---|"
    for name, p in params.items():
        usual = "{} to {}".format(*p.usual) if p.usual else ""
        yield f"| `{name}` | {p.help} | {p.value.expects} | {usual} | {default_text(p)} |"


def main() -> None:
    tables = {kind: machine.params for kind, machine in all_kinds().items()}
    tables |= {"Figure": PLACEMENT, "Page": SETUP}
    tables |= {
        "info": InfoOptions.params,
        "explore": ExploreOptions.params,
        "gallery": GalleryOptions.params,
    }
    tables |= {"find": FindOptions.params, "parts": PartsOptions.params}
    tables |= {
        "animate": AnimateOptions.params,
        "sound": SoundOptions.params,
        "studio": StudioOptions.params,
    }
    tables |= {"identify": IdentifyOptions.params, "trace": TraceOptions.params}
    tables |= {part.__name__: part.params for part in (Arm, Pendulum, Link, Joint, Pen, Plotter)}
    fittings = {"Rig pendulum": RigPendulum, "Rig part": RigPart, "Rig kick": Kick}
    fittings |= {"Table x, y, z": Slide, "Table roll, pitch, yaw": Turn}
    fittings |= {"Table support": Support, "Table weight": Weight, "Table force": Force}
    tables |= {title: part.params for title, part in fittings.items()}
    tables |= {"Kit file": Contents.params, "Kit ring": Ring.params, "Kit wheel": Wheel.params}
    print(INTRO)
    for title, params in tables.items():
        print(*table(title, params), sep="\n")


if __name__ == "__main__":
    main()
