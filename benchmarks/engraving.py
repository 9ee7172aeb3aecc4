"""A certificate and a tonal spiral on A3. Run it as `python -m benchmarks.engraving`."""

from benchmarks.moves import as_many_points, points_of
from benchmarks.processes import compare, verb

PLAIN = "draw spiro --ring 4001 --wheel 1999 --reach 0.8 --page a3"


def main() -> None:
    prints = {
        "Certificate": as_many_points("draw gallery:guilloche-certificate", 500_000),
        "Tonal spiral": "draw gallery:tone-planet",
    }
    for title, words in prints.items():
        plain = as_many_points(PLAIN, points := points_of(words))
        runs = {
            f"spiro, {points_of(plain):,} points": verb(f"{plain} -o a.svg"),
            f"the print, {points:,} points": verb(f"{words} -o a.svg"),
        }
        compare(title, runs)


if __name__ == "__main__":
    main()
