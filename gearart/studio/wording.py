"""Messages and remedies in the page's words: it has labels where the command has flags."""

import re
from collections.abc import Mapping

from gearart.design.design import SETUP

_FLAG = re.compile(r"(?<![\w'\"-])--(?:set )?([a-z][\w.-]*\w)(=)?")
_PATH = re.compile(r"^[a-z][\w.]*(?=: )")
FIT_ALL, FIT_FIGURE = "Fit all", "Fit figure"


def title(name: str) -> str:
    """The label of a parameter's control."""
    return re.sub(r"[-._]", " ", name).capitalize()


def for_the_page(message: str) -> str:
    def label(flag: re.Match[str]) -> str:
        return (FIT_ALL if flag[1] == "fit" else title(flag[1])) + (" " if flag[2] else "")

    return _FLAG.sub(label, _PATH.sub(lambda path: title(path[0]).lower(), message))


def full_path(field: str) -> str:
    """The control's path for a field. Messages about a lone figure leave out its number."""
    return field if field.split(".")[0] in ("figure", "", *SETUP) else f"figure.1.{field}"


def split_path(field: str) -> tuple[int | None, str]:
    """The index of the figure that a field belongs to, if any, and its path within that."""
    if found := re.fullmatch(r"figure\.(\d+)\.?(.*)", full_path(field)):
        return int(found[1]) - 1, found[2]
    return None, field


def in_words(changes: Mapping[str, str], figure: int | None) -> str:
    """What a remedy does, for a message about that figure."""
    phrases, last_verb = [], ""
    for key, value in sorted(changes.items(), key=lambda item: split_path(item[0])[0] != figure):
        owner, path = split_path(key)
        name = title(path).lower()
        if path == "fit":
            name = FIT_ALL if owner is None else FIT_FIGURE
        if owner not in (None, figure):
            name = f"{name} of figure {(owner or 0) + 1}"
        if value in ("true", "false"):
            verb, what = f"turn {'on' if value == 'true' else 'off'}", name
        elif value in ("auto", "None"):
            verb, what = "clear", f"the {name}"
        else:
            verb, what = "set", f"the {name} to {value.upper() if _is_a_size(value) else value}"
        phrases.append(what if verb == last_verb else f"{verb} {what}")
        last_verb = verb
    *rest, last = phrases
    text = f"{', '.join(rest)} and {last}" if rest else last
    return text[0].upper() + text[1:]


def _is_a_size(value: str) -> bool:
    """Of paper, such as a3."""
    return bool(re.fullmatch(r"a\d", value))
