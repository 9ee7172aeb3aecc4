import io

import numpy as np
import pytest
import vpype

import gearart
from gearart import GearartError, GearartWarning
from gearart.formats.svg_reader.document import read_svg
from gearart.formats.svg_reader.outlines import Outlines
from tests.measure import farthest

MM = 'width="100mm" height="100mm" viewBox="0 0 100 100" stroke="black"'
LINE = '<line x1="10" y1="20" x2="30" y2="20"/>'


def svg(body, root=MM):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>\n{body}</svg>"


def read(text):
    return read_svg(io.BytesIO(text.encode() if isinstance(text, str) else text))


@pytest.mark.parametrize(
    "body",
    [
        '<path d="M10 10 20 15L30,10h10v5H50V30l-5-5 3.5.5e1z m5 5 l1 9h2Z"/>',
        '<path d="M10 50C20 0 40 90 50 50S70 20 80 50s5 9 10 0c1 2 3 4 5 -16"/>',
        '<path d="M10 50Q20 10 30 50T50 50t20 0q5 9 10 0L85 60T90 80M5 5S9 20 30 5"/>',
        '<path d="M30 50A20 10 30 1 0 60 50a5 5 0 0110 10a1 1 0 0 1 20 0'
        'A30 9 -20 1 1 9 9A50 60 0 0 0 5 40"/>',
        '<circle cx="50" cy="40" r="30"/><ellipse cx="50%" cy="30" rx="40" ry="9"/>',
        '<rect x="5" y="6" width="50" height="40"/><rect width="50" height="30" rx="4" ry="9"/>',
        '<polygon points="1,2 30,4 5 60"/><polyline points="9 9,20 20,30 9"/>',
        '<g transform="translate(50 10) rotate(30 5 5)"><g transform="scale(-1,2)skewX(20)">'
        '<path d="M0 0C9 0 9 9 0 20" transform="matrix(1 .2 .3 1 4 5)"/></g></g>',
        f'<defs><g id="a">{LINE}</g></defs><use xlink:href="#a" x="5" transform="rotate(20)"/>'
        '<use href="#a" y="9"/>',
    ],
    ids=[
        "lines",
        "cubics",
        "quadratics",
        "arcs",
        "round",
        "boxes",
        "polygons",
        "transforms",
        "use",
    ],
)
def test_shapes_are_where_vpype_reads_them(body):
    theirs = vpype.read_svg(io.StringIO(svg(body)), 0.2, crop=False)[0]
    ours = read(svg(body))
    assert len(ours) == len(theirs)
    for mine, other in zip(ours, (line * 25.4 / 96 for line in theirs), strict=True):
        assert max(farthest(mine, other), farthest(other, mine)) < 0.003


def test_a_skewed_circle_and_a_line_that_goes_on_after_closing():
    circle, _, after = read(svg('<circle r="9" transform="skewX(45)"/><path d="M5 5h3v3zl9 0"/>'))
    assert np.abs(circle - circle.imag) == pytest.approx(9, abs=5e-5) and len(circle) > 500
    assert after == pytest.approx(np.array([5 + 5j, 14 + 5j]))


@pytest.mark.parametrize(
    ("root", "start"),
    [
        ("", (10 + 20j) * 25.4 / 96),
        ('viewBox="0 0 50 50" width="100%"', (10 + 20j) * 25.4 / 96),
        ('width="2in" height="144pt" viewBox="0 0 100 100"', 5.08 + 10.16j),
        ('width="10cm" viewBox="-10,-10,50,25"', 40 + 60j),
        ('width="100mm" height="50mm" viewBox="0 0 100 100"', 30 + 10j),
        ('width="100mm" height="50mm" viewBox="0 0 100 100" preserveAspectRatio="none"', 10 + 10j),
    ],
)
def test_the_page_sets_the_millimeters(root, start):
    assert read(svg(LINE, root))[0][0] == pytest.approx(start)


@pytest.mark.parametrize(
    "text",
    [
        svg(LINE).encode("utf-16"),
        svg(LINE).encode("utf-8-sig"),
        f'\n <?xml version="1.0"?><!DOCTYPE svg PUBLIC "a" "b.dtd">{svg(LINE)}',
        f"<svg {MM}>{LINE}</svg>",
        svg(f'<rect width="100%" height="100%" fill="#fff" stroke="none"/>{LINE}'),
        svg(f'<g style="display:none"><circle r="4"/></g><circle r="4" opacity="0"/>{LINE}'),
        svg(f'<g visibility="hidden"><circle r="4"/><g visibility="visible">{LINE}</g></g>'),
        svg(f'<style>/* a */ .a, #b {{ display: none }}</style><circle class="z a" r="4"/>{LINE}'),
        svg(f'<circle r="4" style="fill:none;stroke:none"/>{LINE}'),
        svg(f'<marker><circle r="4"/></marker><symbol><circle r="4"/></symbol>{LINE}<path d=""/>'),
        svg(f'<circle r="4" fill-opacity="0" stroke-width="0px"/>{LINE}'),
        svg(f'<path d="M2 2h50v40H2z" style="fill: #ffffff; stroke-opacity: 0"/>{LINE}'),
        svg(f'<switch><foreignObject requiredExtensions="a"/>{LINE}<circle r="4"/></switch>'),
        svg(
            "<style>@import url(a); circle{display:none} @media print{a{fill:red} line{opacity:0}}"
            f'</style><circle r="4"/>{LINE}'
        ),
        svg('<path d="M20 30V10" transform="rotate(90)" transform-origin="20 20"/>'),
        svg('<path d="M90 80H70" style="transform: rotate(.5turn); transform-origin: center"/>'),
        svg('<style>g{transform:translate(10px,20px)}</style><g><path d="M0 0h20"/></g>'),
        svg(f'<x:circle xmlns:x="urn:x" r="4"/><a>{LINE}</a><path d="M3 3"/>'),
        svg(f'<rect width="100%" height="100%" rx="8" fill="#ddd" stroke="none"/>{LINE}'),
        svg(f'<switch><desc>a</desc><circle systemLanguage="de" r="4"/>{LINE}</switch>'),
        svg('<g font-size="5"><line font-size="200%" x1="1em" y1="4ex" x2="3em" y2="20"/></g>'),
        svg(LINE, 'style="width:100mm;height:10cm" width="5" viewBox="0 0 100 100"'),
        svg(f"<style>svg{{width:100%;height:auto}}</style>{LINE}"),
        svg('<svg x="10" width="40" height="40" viewBox="0 0 2 2"><path d="M0 1h1"/></svg>'),
        svg(
            '<symbol id="s" viewBox="0 0 2 2"><path d="M0 1h1"/></symbol>'
            '<use href="#s" x="10" width="40" height="40"/>'
        ),
    ],
    ids=range(25),
)
def test_only_what_shows_counts(text):
    (line,) = read(text)
    assert line == pytest.approx(np.array([10 + 20j, 30 + 20j]))


def test_a_drawn_frame_and_filled_shapes_count():
    assert len(read(svg(f'<rect width="100" height="100"/>{LINE}'))) == 2
    assert len(read(svg('<rect width="90" height="90"/><circle cx="40" r="4"/>', ""))) == 2
    assert len(read(svg('<path d="M0 0H99V99H0ZM9 9h5v5z" fill="white"/>', ""))) == 2


SPOT = '<circle id="c" class="a b" r="4"/>'


@pytest.mark.parametrize(
    ("sheet", "own", "shows"),
    [
        (".b{display:none} .a{display:inline}", "", True),
        (".a{display:inline} .b{display:none}", "", False),
        ("#c{display:none} .a.b{display:inline}", "", False),
        (".a{display:none!important} #c{display:inline}", "display:inline", False),
        (".a{display:none!important}", "display:inline !important", True),
        ("svg > g > circle{display:none}", "", False),
        ("svg > circle{display:none}", "", True),
        ("line ~ g :first-child{display:none}", "", False),
        ("[r='4']:not(.z){display:none}", "", False),
        (".a:hover, .a::before{display:none}", "", True),
        ("@media screen{.a{display:none}}", "", False),
        (".a:nonsense{display:none} *{width:fit-content}", "", True),
        (".a{content:'};';display:/* no */none}", "", False),
    ],
)
def test_the_cascade_is_that_of_css(sheet, own, shows):
    spot = SPOT.replace("/>", f' style="{own}"/>')
    assert len(read(svg(f"<style>{sheet}</style>{LINE}<g>{spot}</g>"))) == 1 + shows


def test_endless_selectors_are_refused(monkeypatch):
    monkeypatch.setattr("gearart.formats.svg_reader.cascade.MAX_TRIALS", 1000)
    with pytest.raises(GearartError, match="over 1,000 trials"):
        read(svg(f"<style>a ~ line{{opacity:0}}</style>{LINE * 100}"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_plain_entities_are_expanded_up_to_a_limit(encoding):
    declared = '<!DOCTYPE svg [<!ENTITY ns "urn:a"><!ENTITY st0 "display:none;{}">]>'
    spots = '<circle xmlns:e="&ns;" r="4" style="&st0;"/>' * 600
    assert len(read((declared.format("") + svg(spots + LINE)).encode(encoding))) == 1
    with pytest.raises(GearartError, match="add over 50 MB"):
        read((declared.format(" " * 100_000) + svg(spots + LINE)).encode(encoding))


@pytest.mark.parametrize(
    ("body", "root", "closes"),
    [
        ('<path fill="black" d="M40 40H60V60H40"/>', "", True),
        ('<polyline style="fill:red" points="40 40 60 40 60 60"/>', "", True),
        ('<path fill="none" d="M40 40H60V60H40"/>', MM, False),
        ('<path d="M40 40H60V60H40"/>', "", False),  # a plotter's file, which names no paint
    ],
)
def test_a_fill_closes_its_path(body, root, closes):
    (line,) = read(svg(body, root))
    assert (line[0] == line[-1]) == closes


@pytest.mark.parametrize(
    "body",
    [
        f'{LINE}<path d="M NaN NaN L NaN NaN"/>',
        f'{LINE}<circle cx="NaN" r="4"/>',
        '<path d="M10 20L30 20 40 nan 50 60"/>',
        '<polyline points="10,20 30,20 -Infinity,5"/>',
    ],
)
def test_a_shape_stops_at_a_missing_number(body):
    with pytest.warns(GearartWarning, match="in 1 shape, first on line 2"):
        (line,) = read(svg(body))
    assert line == pytest.approx(np.array([10 + 20j, 30 + 20j]))


def test_text_is_left_out_with_a_warning():
    with pytest.warns(GearartWarning, match="2 <text> and 1 <image> left out"):
        assert len(read(svg(f"<text>a</text><text>b</text><image/>{LINE}"))) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "an empty file"),
        (svg(LINE)[:-9], "is broken"),
        ("<html/>", "not SVG"),
        (svg(""), "holds no lines"),
        (svg("<text>a</text>"), "only 1 <text>"),
        ('<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]><svg/>', "'c' is not plain text"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "a.svg">]><svg>&a;</svg>', "'a' is not plain text"),
        (svg('<path d="M0 0L5"/>'), "line 2, <path>: 'L5' needs its numbers in sets of 2"),
        (svg('<path d="M0 0L#,5"/>'), "is not path data"),
        (svg('<path d="L5 5"/>'), "does not start with M"),
        (svg('<path d="M0 0A5 5 0 2 0 9 9"/>'), "sets of 7"),
        (svg('<path d="M0 0L1e999 0"/>'), "1,000 km"),
        (svg('<circle r="wide"/>'), "r='wide' is not a length"),
        (svg(f'<g transform="spin(3)">{LINE}</g>'), "is not a transform"),
        (svg(f'<g transform="translate(NaN,5)">{LINE}</g>'), "is not a transform"),
        (svg(LINE, 'viewBox="0 0 0 9"'), "is no box"),
        (svg('<use href="other.svg#a"/>'), "is not in this file"),
        (svg('<g id="a"><use href="#a"/></g>'), "uses itself"),
    ],
    ids=range(18),
)
def test_a_faulty_file_gets_one_message(cli, folder, text, message):
    (folder / "a.svg").write_text(text)
    outcome = cli("symmetry a.svg")
    assert outcome.status == 2 and message in outcome.err and outcome.err.count("\n") == 1
    assert outcome.err.startswith("Error: source: ") and "a.svg" in outcome.err


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("<g/>" * 1_000_001, "1,000,000 elements"),
        (f'<polyline points="{"1 2 " * 5_000_001}"/>', "5,000,000 points"),
        (f'<path id="a" d="M{"1 2 " * 5001}"/>' + '<use href="#a"/>' * 1000, "5,000,000 points"),
    ],
    ids=["elements", "points", "copies"],
)
def test_too_much_is_refused_before_any_path_is_read(content, limit, monkeypatch):
    monkeypatch.delattr("gearart.formats.svg_reader.outlines.Outlines.add")
    with pytest.raises(GearartError, match=limit):
        read_svg(io.BytesIO(f"<svg>{content}</svg>".encode()))


@pytest.mark.parametrize("verb", ["draw", "symmetry", "identify", "trace"])
def test_a_file_past_the_limit_is_refused_unread(verb, cli, folder):
    with (folder / "huge.svg").open("wb") as file:
        file.truncate(200_000_001)
    assert "over the limit of 200 MB" in cli(f"{verb} huge.svg").err


@pytest.mark.parametrize("unseen", ['<g style="display: none">{}</g>', "<defs>{}</defs>"])
def test_hidden_points_count_towards_the_limit_but_comments_do_not(unseen, monkeypatch):
    monkeypatch.setattr("gearart.formats.svg_reader.limits._SMALL", 0)
    monkeypatch.setattr("gearart.formats.svg_reader.limits.MAX_SVG_POINTS", 9)
    many = f'<polyline points="{"1 2 " * 10}"/>'
    assert len(read(svg(f"{LINE}<!--{many}-->"))) == 1
    with pytest.raises(GearartError, match="over 9 points"):
        read(svg(LINE + unseen.format(many)))


def test_a_copy_of_itself_is_refused_in_its_first_round_unless_it_is_hidden(monkeypatch):
    assert len(read(svg(f'{LINE}<g id="a" display="none"><use href="#a"/></g>'))) == 1
    assert len(read(svg(f'<switch id="a">{LINE}<use href="#a"/></switch>'))) == 1
    paths = []
    monkeypatch.setattr(Outlines, "add", lambda self, data, frame: paths.append(data))
    with pytest.raises(GearartError, match="uses itself"):
        read(svg(f'<g id="a">{LINE}<use href="#b"/></g><g id="b"><use href="#a"/></g>'))
    assert len(paths) == 1


def test_a_stored_design_opens_however_large_its_file(folder):
    drawing = gearart.draw("spiro", ring=5, wheel=3)
    with (folder / "huge.svg").open("wb") as file:
        file.write(drawing.to_svg().encode())
        file.truncate(200_000_001)
    assert gearart.load("huge.svg") == drawing.design


def test_copies_of_copies_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("gearart.formats.svg_reader.limits.MAX_ELEMENTS", 1000)
    levels = (f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(20))
    with pytest.raises(GearartError, match="over 1,000 elements"):
        read(svg(f'{"".join(levels)}<g id="g20">{LINE}</g>'))
