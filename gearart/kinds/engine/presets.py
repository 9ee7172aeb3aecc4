"""The classic patterns, in proportion to the work. Every number here was chosen by eye."""

from typing import NamedTuple


class Pattern(NamedTuple):
    cuts: int
    """Across 75 mm of a round bed."""
    lobes: int
    depth: float
    """In spacings."""
    phasing: str = "0"
    rosette: str = "sine"


PLAIN = Pattern(60, 24, 1)
PRESETS = {
    "barleycorn": Pattern(44, 48, 0.5, "0,1/2"),
    "basket": Pattern(69, 30, 0.6, "0x5,1/2x5"),
    "moire": Pattern(
        72, 18, 1.6, "0..1/12x3,1/12..7/12x7,7/12..2/3x3,2/3..7/12x3,7/12..1/12x7,1/12..0x3"
    ),
    "zigzag": Pattern(60, 36, 0.9, "0..2/3x6,2/3..0x6"),
    "sunburst": Pattern(80, 60, 1.1, rosette="spiked"),
}
