"""Time and memory of the text readers at 1,000 and 10,000 points, and how soon they refuse."""

import json
import math
import random
import tracemalloc
from contextlib import suppress

import shapely
from timing import seconds

import tangram_lib as tg
from tangram_lib.formats.asp import write_figure


def numbers(points):
    return "\n".join(f"{x},{y}" for x, y in points)


WRITERS = {
    "numbers": numbers,
    "ASP": write_figure,
    "WKT": lambda points: shapely.Polygon(points).wkt,
    "GeoJSON": lambda points: json.dumps(shapely.Polygon(points).__geo_interface__),
}


def square(count):
    """A solvable figure, with nearly all of its points along the edges."""
    return shapely.box(0, 0, 4, 4).segmentize(16 / count).exterior.coords[:-1]


def star(count):
    angles = [math.tau * i / count for i in range(count)]
    return [((2 + i % 2) * math.cos(a), (2 + i % 2) * math.sin(a)) for i, a in enumerate(angles)]


def scribble(count):
    rng = random.Random(0)
    return [(rng.random(), rng.random()) for _ in range(count)]


def answer(text):
    with suppress(tg.BadInput):
        tg.solve(tg.parse(text))


def cost(text):
    time = min(seconds(answer, text) for _ in range(3))
    tracemalloc.start()
    answer(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak


def main():
    cases = [(name, write, square) for name, write in WRITERS.items()]
    for name, write, shape in [*cases, ("numbers", numbers, star), ("numbers", numbers, scribble)]:
        (time, peak), (long_time, long_peak) = (cost(write(shape(n))) for n in (1000, 10_000))
        print(
            f"{name}, {shape.__name__}: 10,000 points take {1000 * long_time:.0f} ms and "
            f"{long_peak / 1e6:.1f} MB, "
            f"{long_time / time:.1f}x and {long_peak / peak:.1f}x what 1,000 do"
        )
    too_much = [write(square(n)) for write in WRITERS.values() for n in (20_004, 60_000)]
    too_much += ["[" * 1_900_000, "0 " * 950_000, "0\n" * 950_000, "0 " * 10_000_000]
    print(f"slowest refusal past a limit: {max(seconds(answer, text) for text in too_much):.2f} s")


if __name__ == "__main__":
    main()
