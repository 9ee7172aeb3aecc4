"""Each element's own CSS properties, from its attributes, the style sheets and its `style`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from gearart.errors import GearartError
from .shapes import is_length
from .styles import INHERITED, Style
from .tree import Element, Tree

MAX_SHEETS = 5_000_000
"""Characters in all style sheets."""
MAX_TRIALS = 20_000_000
"""Tests of a selector on an element, or on a sibling of it."""
_LENGTHS = {"width", "height", "x", "y", "cx", "cy", "r", "rx", "ry"}
_PROPERTIES = INHERITED | _LENGTHS | {"display", "opacity", "filter", "clip-path", "mask"}
_PROPERTIES |= {"transform", "transform-origin", "transform-box", "font-size"}
_ON_SCREEN = {"", "all", "screen", "only screen"}

_Declared = tuple[Style, Style]
"""The normal declarations of a rule, and the important ones."""


class Cascade:
    def __init__(self, tree: Tree) -> None:
        if sum(len(text) for _, text in tree.sheets) > MAX_SHEETS:
            raise _too_much(f"are over {MAX_SHEETS // 10**6} MB")
        self._trials = 0
        self._matched: dict[Element, list[_Declared]] = {}
        try:
            self._match(tree)
        except RecursionError:
            raise _too_much("are nested too deeply") from None

    def style(self, element: Element) -> dict[str, str]:
        """An element's own properties, applied from the weakest source to the strongest."""
        given = element.attrib
        style = {name: given[name].strip().lower() for name in given.keys() & _PROPERTIES}
        rules = self._matched.get(element, [])
        if "style" in given:
            rules = [*rules, _inline(given["style"])]
        for importance in (0, 1) if rules else ():
            for declared in rules:
                style.update(declared[importance])
        return {name: value for name, value in style.items() if value not in ("inherit", "unset")}

    def _match(self, tree: Tree) -> None:
        matcher, cascade = cssselect2.Matcher(), self
        for element, text in tree.sheets:
            rules = tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True)
            if _is_for_screen(element.attrib.get("media", "")):
                for selector, declared in _selectors(rules):
                    selector.test = self._counted(selector.test)
                    matcher.add_selector(selector, declared)

        class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
            @property
            def previous_siblings(self) -> Iterator["Wrapper"]:
                """The library's own keeps a list for each element, which soon fills the memory."""
                sibling = self
                while sibling := sibling.previous:
                    cascade.count_trial()
                    yield sibling

        for wrapper in Wrapper.from_xml_root(tree.root).iter_subtree() if matcher.order else ():
            if found := matcher.match(wrapper):
                self._matched[wrapper.etree_element] = [declared for *_, declared in found]

    def _counted(self, test: Any) -> Any:
        def counted(wrapper: object) -> object:
            self.count_trial()
            return test(wrapper)

        return counted

    def count_trial(self) -> None:
        self._trials += 1
        if self._trials > MAX_TRIALS:
            raise _too_much(f"take over {MAX_TRIALS:,} trials to apply")


def _too_much(problem: str) -> GearartError:
    return GearartError(f"the SVG's style sheets {problem}; save it with plain attributes")


def _is_for_screen(media: str) -> bool:
    return any(query.strip() in _ON_SCREEN for query in media.lower().split(","))


def _selectors(rules: Iterable[Any]) -> Iterator[tuple[Any, _Declared]]:
    """As in a browser, a rule that cannot be read is passed over."""
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            if _is_for_screen(tinycss2.serialize(rule.prelude)):
                yield from _selectors(tinycss2.parse_rule_list(rule.content))
        elif rule.type == "qualified-rule" and any(declared := _declared(rule.content)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, SyntaxError):
                continue
            yield from ((one, declared) for one in selectors if not one.pseudo_element)


@lru_cache(maxsize=4096)
def _inline(text: str) -> _Declared:
    try:
        return _declared(text)
    except RecursionError:
        raise _too_much("are nested too deeply") from None


def _declared(content: object) -> _Declared:
    normal: dict[str, str] = {}
    important: dict[str, str] = {}
    for one in tinycss2.parse_blocks_contents(content, skip_comments=True):
        if one.type == "declaration" and one.lower_name in _PROPERTIES:
            value = tinycss2.serialize(token for token in one.value if token.type != "comment")
            value = value.strip().lower()
            if one.lower_name not in _LENGTHS or is_length(value):
                (important if one.important else normal)[one.lower_name] = value
    return normal, important
