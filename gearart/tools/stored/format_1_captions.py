"""Captions as they stand in SVGs of the first release: in ASCII, with no rotation or scale.

They are needed to tell that such a file is unedited. Nothing new is lettered this way.
"""

import unicodedata

from gearart.design.design import Design
from gearart.design.recipe import recipe
from gearart.render.caption import caption_items, caption_texts

_STAND_INS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u2212\u00d7\u00b7\u2044øØłŁ",
    "''\"\"---x-/oOlL",
) | str.maketrans({"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe"})


def format_1_texts(design: Design) -> list[str]:
    pairs = zip(caption_items(design), caption_texts(design), strict=True)
    return [_ascii(recipe(design, ()) if item == "recipe" else text) for item, text in pairs]


def _ascii(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text).translate(_STAND_INS)
    return "".join(c if c.isascii() else "?" for c in parts if not unicodedata.combining(c))
