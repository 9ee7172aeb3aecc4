"""Grids and hiding. Run it as `python -m benchmarks.pages`."""

from benchmarks.moves import as_many_points, points_of
from benchmarks.processes import compare, verb

PLAIN = "draw spiro --ring 1009 --wheel 499 --reach 0.8 --page a3"
FIELD = "draw spiro --ring 105 --across wheel=21..78@linear --down reach=0.3..1 --page a3"
STAR = "draw spiro --ring 105 --wheel 45 --reach 0.8"
ROW = f"{STAR} --module 0.6mm --sweep position=0,-9cm..0,9cm --copies 2000"
CELLS = f"{STAR} --grid 40x50 --grid-style hex --scale 2"
HIDING = {
    "2,000 copies in a row": ROW,
    "2,000 copies that turn": f"{STAR} --sweep rotation=0..50 --copies 2000",
    "2,000 copies in a row that turn": f"{ROW} --sweep rotation=0..200",
    "2,000 repeats in a ring": f"{STAR} --module 0.6mm --around 2000 --around-radius 6cm",
    "2,000 cells": CELLS,
    "2,000 cells, turned at random": f"{CELLS} --sweep rotation=0~20",
    "2,000 copies of different sizes": f"{STAR} --sweep scale=1..0.1 "
    "--sweep rotation=0..200 --copies 2000",
    "Harmonographs that nearly retrace": "draw harmonograph --ratio 3:2 --detune 0.00001 "
    "--half-life 20000 --duration 1500 --around 2 --around-radius 2cm",
    "Spiros that nearly retrace": f"{STAR} --move repeat:600 --move turn:1/200 "
    "--around 2 --around-radius 2cm",
}


def grids() -> None:
    field = f"{FIELD} --grid 20x20"
    plain = as_many_points(PLAIN, points := points_of(field))
    runs = {
        f"one spiro, {points_of(plain):,} points": verb(f"{plain} -o a.svg"),
        f"20 x 20 spiros, {points:,} points": verb(f"{field} -o a.svg"),
    }
    compare("A grid of different spiros", runs, 7)
    cells = f"{FIELD} --grid-step 8mm --page 20x170cm"
    runs = {size: verb(f"{cells} --grid {size} -o a.svg") for size in ("20x20", "20x200")}
    compare("Ten times the cells", runs, 3)


def hiding() -> None:
    for title, words in HIDING.items():
        runs = {"plain": verb(f"{words} -o a.svg"), "with --hide": verb(f"{words} --hide -o a.svg")}
        compare(title, runs, 3)


if __name__ == "__main__":
    grids()
    hiding()
