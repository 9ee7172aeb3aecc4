import json
import wave

import numpy as np
import pytest
from scipy.signal import find_peaks, get_window

import gearart
from gearart import GearartWarning, Rotors
from tests.examples import EXAMPLES
from tests.measure import dense, gap, only_curve

RATE = 48_000


def spectrum(samples, rate=RATE):
    """Frequencies and their sizes, as shares of the greatest, in both channels together."""
    window = get_window("blackmanharris", len(samples))[:, None]
    sizes = np.linalg.norm(np.fft.rfft(samples * window, 8 * len(samples), axis=0), axis=1)
    return np.fft.rfftfreq(8 * len(samples), 1 / rate), sizes / sizes.max()


def pitches(samples, least, rate=RATE, apart=1):
    hertz, sizes = spectrum(samples, rate)
    return hertz[find_peaks(sizes, least, distance=max(1, apart / hertz[1]))[0]]


def test_a_harmonograph_of_three_to_two_sounds_a_fifth(cli):
    said = json.loads(cli("sound harmonograph --ratio 3:2 --detune 0 --note a3 --json").out)
    assert said == {
        "files": ["harmonograph.wav"],
        "seconds": 5,
        "sample_rate": RATE,
        "note_hz": 220,
    }
    with wave.open("harmonograph.wav") as file:
        assert file.getparams()[:4] == (2, 2, RATE, 5 * RATE)
        samples = np.frombuffer(file.readframes(5 * RATE), "<i2").reshape(-1, 2)
    assert pitches(samples, 0.2, apart=50) == pytest.approx([220, 330], rel=0.01)


def test_each_arm_is_a_pure_tone_and_nothing_else_sounds():
    chain = Rotors(arms=["50mm@2", "22mm@-3", "7mm@21"])
    samples = gearart.sound(chain, note=100, seconds=2).samples
    assert pitches(samples, 1e-4) == pytest.approx([100, 150, 1050], abs=0.1)


def test_a_sweep_of_short_closed_curves_keeps_its_pitches():
    options = {"ratio": "3:2", "half_life": "inf", "detune": 0, "sweep": "phase=0..30", "copies": 3}
    samples = gearart.sound("harmonograph", **options, note=220, seconds=2).samples
    assert pitches(samples, 0.4) == pytest.approx([220, 330], abs=0.1)


def test_machines_of_far_different_speeds_each_sound_the_note():
    slow, fast = (Rotors(arms=[f"30mm@{speed}"]) for speed in ("1/10000", 1000))
    samples = gearart.sound(gearart.Design([fast, slow]), note=220, seconds=1).samples
    assert pitches(samples, 0.1) == pytest.approx([220], abs=0.1)


def test_a_tone_too_high_is_left_out_and_does_not_fold_back():
    chain = Rotors(arms=["50mm@1", "10mm@31"])
    with pytest.warns(GearartWarning, match="too high for 8,000 samples"):
        samples = gearart.sound(chain, note=200, seconds=1, sample_rate=8000).samples
    assert pitches(samples, 1e-4, 8000) == pytest.approx([200], abs=0.2)


def test_without_a_note_it_drops_by_octaves_to_keep_the_detail():
    made = gearart.sound(Rotors(arms=["50mm@1", "10mm@301"]), seconds=1)
    assert made.note == 55
    assert pitches(made.samples, 0.01) == pytest.approx([55, 55 * 301], rel=1e-4)


@pytest.mark.parametrize("name", ["rose", "hand", "rotors", "cycloid", "pendulums"])
def test_an_oscilloscope_draws_the_figure(name):
    machine = EXAMPLES[name].machine
    left, right = gearart.sound(machine, note=40, seconds=1).samples[RATE // 20 : -RATE // 20].T
    beam, figure = left + 1j * right, dense(only_curve(machine))

    def boxed(z):
        return (z - complex(z.real.min(), z.imag.min())) / np.ptp(z.real)

    assert gap(boxed(beam[: RATE // 2]), boxed(figure)) < 0.003


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("harmonograph", {}),
        ("spiro", {"ring": 96, "wheel": 56, "laps": 2.5}),
        ("spiro", {"ring": 50, "wheel": 30, "around": 3, "around_radius": 60, "module": 1}),
        ("spiro", {"ring": 96, "wheel": 56, "clip": "rect:10x20cm"}),
        ("nested", {"voice": "melody"}),
    ],
)
def test_no_clicks_and_no_clipping(source, options):
    """A jump would put power at every frequency, and make one step as large as the signal."""
    samples = gearart.sound(source, note=110, seconds=2, **options).samples
    assert np.abs(samples).max() == pytest.approx(0.8)
    assert not samples[[0, -1]].any()
    assert np.abs(np.diff(samples, axis=0)).max() < 0.1
    hertz, sizes = spectrum(samples)
    assert sizes[hertz > 0.47 * RATE].max() < 1e-6


def test_a_melody_follows_the_radius_on_a_pentatonic_scale():
    """The pen starts farthest out, and is nearest halfway."""
    oval = Rotors(arms=["50mm@1", "10mm@2"])
    samples = gearart.sound(oval, voice="melody", note=220, seconds=8).samples
    heard = []
    for start in np.arange(0.135, 7.5, 0.125):
        hertz, sizes = spectrum(samples[round(start * RATE) :][: RATE // 10])
        heard.append(12 * np.log2(hertz[sizes.argmax()] / 220))
    steps = np.round(heard)
    assert heard == pytest.approx(steps, abs=0.25)
    assert set(steps % 12) == {0, 2, 4, 7, 9}
    assert (steps[0], steps[len(steps) // 2], steps[-1]) == (24, 0, 24)


def test_a_melody_quickens_in_tight_bends():
    ellipse = Rotors(arms=["50mm@1", "30mm@-1"])  # its tight ends come first, and halfway
    samples = gearart.sound(ellipse, voice="melody", seconds=12.3).samples
    power = (samples[: 12 * RATE] ** 2).sum(axis=1).reshape(96, 5, -1).mean(axis=2)
    struck = power[1:, 1] > power[:-1, 4]
    assert struck[43:52].sum() >= 7 and struck[19:28].sum() <= 3


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--note H2", "such as A3"),
        ("--note C8 --sample-rate 8000", "too high for 8,000"),
        ("--seconds 1000", "give up to 312 s"),
        ("--voice flute", "scope"),
        ("-o a.mp3", ".wav"),
    ],
)
def test_bad_settings_are_refused(cli, folder, words, said):
    status, _, err = cli(f"sound spiro {words}")
    assert (status, said in err, [*folder.iterdir()]) == (2, True, [])
