"""Computes the pictures that three designs hold, and writes each into its design file.

Run it from any folder. With a folder as its argument, it saves them there as PNG files instead.
"""

import base64
import io
import re
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter


def plane(width: int, height: int) -> np.ndarray:
    """x + iy at each pixel, with y up and the shorter side from -1 to 1."""
    x, y = ((np.arange(n) - (n - 1) / 2) * 2 / min(width, height) for n in (width, height))
    return x - 1j * y[:, None]


def step(values: np.ndarray, width: float) -> np.ndarray:
    """Rises smoothly from 0 to 1 as the values pass 0."""
    share = (values / width + 0.5).clip(0, 1)
    return share * share * (3 - 2 * share)


def dome(distances: np.ndarray, radius: float) -> np.ndarray:
    return np.sqrt((1 - (distances / radius) ** 2).clip(0))


def ammonite() -> np.ndarray:
    """The height of a medal: a ribbed, coiled shell inside a ring of beads."""
    z = plane(720, 720)
    coil, growth, widest = (z + 0.11 - 0.094j) / 1.19, 1.85, 0.607
    shell = np.zeros(z.shape)
    for lap in range(6):  # each whorl is a tube around a logarithmic spiral
        turns = lap + np.angle(coil * np.exp(1.9j)) / (2 * np.pi) % 1
        middle = widest * growth**-turns
        across = (np.abs(coil) - middle) / (0.345 * middle)
        ribs = np.cos(2 * np.pi * (34 * turns - 2.2 * turns**2 + 0.75 * across**2 - 0.3 * across))
        tube = np.cos(np.pi / 2 * across.clip(-1, 1)) ** 0.7 * step(turns - 0.03, 0.05)
        shell = np.maximum(shell, 1.38 * middle**0.9 * tube * (1 + 0.085 * ribs))
    nearest = 0.925 * np.exp(2j * np.pi / 60 * np.round(np.angle(z) * 60 / (2 * np.pi)))
    return gaussian_filter(shell + 0.13 * step(0.022 - np.abs(z - nearest), 0.03), 1.3)


def island() -> np.ndarray:
    """The height of a volcanic island, roughened by noise at five scales."""
    z, noise = plane(420, 520), np.random.default_rng(11).normal(size=(520, 420))
    octaves = [gaussian_filter(noise, 44 / 2**n, mode="wrap") for n in range(5)]
    octaves = [octave / octave.std() for octave in octaves]
    ridges = sum((0.8 - np.hypot(octave, 0.15)) / 2.1**n for n, octave in enumerate(octaves))
    bent = z + 0.07 * (octaves[0] + 1j * octaves[0][::-1])
    peaks = [(0.12 + 0.2j, 1, 0.4), (-0.42 - 0.3j, 0.5, 0.26), (0.4 - 0.62j, 0.3, 0.2)]
    cones = sum(h * np.exp(-((np.abs(bent - at) / r) ** 1.35)) for at, h, r in peaks)
    crater = 0.4 * np.exp(-((np.abs(bent - peaks[0][0]) / 0.085) ** 2))
    land = cones * (1 + 0.13 * ridges) + 0.022 * ridges - crater - 0.13
    land = (land + np.hypot(land, 0.008)) / 2
    return land / land.max()


def planet() -> np.ndarray:
    """A ringed planet in sunlight, by casting a ray through each pixel."""
    z = 2.42 * plane(1500, 1500)
    x, y = z.real, z.imag
    pole, sun = (np.array(v) / np.linalg.norm(v) for v in ([-0.42, 0.8, 0.43], [-0.7, 0.42, 0.6]))

    def ring_cover(places: np.ndarray) -> np.ndarray:
        radii = np.linalg.norm(places, axis=-1)
        bands = 0.45 * step(radii - 1.28, 0.03) + 0.55 * step(radii - 1.52, 0.04)
        gap = 1 - step(radii - 1.88, 0.02) * step(1.97 - radii, 0.02)
        return bands * gap * step(2.25 - radii, 0.02) * (0.92 - 0.16 * step(radii - 1.9, 0.02))

    globe = np.stack([x, y, dome(np.abs(z), 1)], axis=-1)
    latitudes = globe @ pole
    belts = 0.9 + 0.07 * np.sin(15 * latitudes + 1) + 0.05 * np.sin(33 * latitudes)
    to_ring = -latitudes / (sun @ pole)
    shade = 1 - 0.85 * (to_ring > 0) * ring_cover(globe + to_ring[..., None] * sun)
    lit = 0.03 + 1.1 * (globe @ sun).clip(0) ** 0.75 * belts * shade
    sky = 0.3 + 0.14 * np.exp(-((np.abs(z) / 1.9) ** 2)) - 0.035 * (x - 0.6 * y)
    moon = (z - (1.25 - 1.42j)) / 0.2
    moonlight = np.stack([moon.real, moon.imag, dome(np.abs(moon), 1)], axis=-1) @ sun
    picture = np.where(
        np.abs(z) < 1, lit, np.where(np.abs(moon) < 1, moonlight.clip(0) ** 0.6, sky)
    )

    ring = np.stack([x, y, -(x * pole[0] + y * pole[1]) / pole[2]], axis=-1)
    sunward = ring @ sun
    shadow = (sunward < 0) * step(1 - np.sqrt((ring**2).sum(axis=-1) - sunward**2), 0.04)
    cover = ring_cover(ring) * ((np.abs(z) >= 1) | (ring[..., 2] > globe[..., 2]))
    picture = picture * (1 - cover) + cover * (1 - shadow) * 1.08
    return picture.clip(0, 1).reshape(500, 3, 500, 3).mean(axis=(1, 3))


PICTURES = {"relief-medal": ammonite, "relief-island": island, "tone-planet": planet}


def as_png(brightness: np.ndarray) -> bytes:
    image = Image.fromarray(np.rint(255 * brightness.clip(0, 1)).astype(np.uint8))
    image.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    for name, compute in PICTURES.items():
        png = as_png(compute())
        if sys.argv[1:]:
            Path(sys.argv[1], f"{name}.png").write_bytes(png)
            continue
        design, text = Path(__file__).with_name(f"{name}.toml"), base64.b64encode(png).decode()
        design.write_text(re.sub(r"(?<=;base64,)[\w+/=]*", text, design.read_text()))
