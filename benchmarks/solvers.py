"""Our solvers beside clingo, CP-SAT and xcover, in one process. Needs the `peers` extra."""

import compileall
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path
from statistics import mean, median

import peers
from timing import best_times, figures_folder, read_rows

import tangram_lib as tg
from tangram_lib.formats.asp import write_figure
from tangram_lib.search import measure, record, search

SOLVERS = {
    "ours": peers.with_ours,
    "clingo": peers.with_clingo,
    "clingo, given our cells": peers.with_clingo_on_cells,
    "CP-SAT": peers.with_cp_sat,
    "xcover": peers.with_xcover,
}
SQUARE = b"-1 -1 -1 3 3 3 3 -1"


def require_agreement(rows, facts):
    """Also warms every solver up: xcover compiles itself on first use."""
    for row, text in zip(rows, facts, strict=True):
        for flip, expected in ((False, row["solutions_without_flip"]), (True, row["solutions"])):
            counts = {name: solver(text, flip, True) for name, solver in SOLVERS.items()}
            if set(counts.values()) != {expected}:
                sys.exit(f"{row['id']}, flip={flip}: expected {expected}, but got {counts}")
    print(f"All solvers agree on both counts of all {len(rows)} grid figures.\n")


def race(facts, outlines):
    jobs = {
        (name, every): (partial(solver, flip=False, every=every), facts)
        for name, solver in SOLVERS.items()
        for every in (False, True)
    }
    times = best_times(jobs | {"outlines": (lambda text: tg.solve(tg.parse(text)), outlines)})
    ms = {job: 1000 * mean(values) for job, values in times.items()}
    print("| grid figures | first, ms | ours is faster by | all, ms | ours is faster by |")
    for name in SOLVERS:
        cells = [f"{ms[name, e]:.2f} | {ms[name, e] / ms['ours', e]:.1f}x" for e in (False, True)]
        print(f"| {name} | {' | '.join(cells)} |")
    middle, worst = 1000 * median(times["outlines"]), 1000 * max(times["outlines"])
    print("\nOutlines, from text to checked answer:")
    print(f"  mean {ms['outlines']:.2f} ms, median {middle:.2f} ms, worst {worst:.1f} ms")
    for name in ("clingo", "clingo, given our cells"):
        print(f"  1/{ms[name, False] / ms['outlines']:.1f} of the grid mean of {name}")


def placements(outlines):
    counts = [measure(tg.problem(tg.parse(text))).placements for text in outlines]
    print(f"  {sum(counts):,} placements in all, {max(counts)} at worst")


def recording(name, texts):
    problems = [tg.problem(tg.parse(text)) for text in texts]
    times = best_times(
        {
            "off": (lambda problem: list(search(problem)), problems),
            "on": (partial(record, all_solutions=True), problems),
        }
    )
    print(f"Recording the whole search of {name} costs {sum(times['on']) / sum(times['off']):.2f}x")


def whole_process():
    compileall.compile_dir(Path(tg.__file__).parent, quiet=1)  # as pip has done for shapely
    solver = [shutil.which("tg-solver", path=sysconfig.get_path("scripts"))]
    run = partial(subprocess.run, input=SQUARE, capture_output=True, check=True)
    baseline = [sys.executable, "-c", "import shapely"]
    times = best_times({"ours": (run, [solver]), "shapely": (run, [baseline])}, rounds=20)
    ours, shapely = times["ours"][0], times["shapely"][0]
    print(f"tg-solver takes {1000 * ours:.0f} ms, {ours / shapely:.2f}x importing shapely")
    if sys.platform == "linux":
        print(f"  and peaks at {peak_megabytes(solver):.0f} MB")


def peak_megabytes(command):
    """Measured from a small process, since a child starts out as large as its parent."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return (
        int(subprocess.check_output([sys.executable, "-c", probe, *command], input=SQUARE)) / 1024
    )


def main():
    folder = figures_folder(__doc__)
    rows = read_rows(folder, "grid")
    facts = [write_figure(row["vertices"]) for row in rows]
    outlines = [row["wkt"] for row in read_rows(folder, "gtans")]
    require_agreement(rows, facts)
    race(facts, outlines)
    placements(outlines)
    recording("grid figures", facts)
    recording("outlines", outlines)
    whole_process()


if __name__ == "__main__":
    main()
