"""What the benchmarks share."""

import argparse
import json
import time
from pathlib import Path


def figures_folder(description):
    """The folder named on the command line, which holds gtans.jsonl and the others."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("figures", type=Path, help="the folder of .jsonl figure files")
    return parser.parse_args().figures


def read_rows(folder, name):
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def best_times(jobs, rounds=5):
    """For each job, a (function, inputs) pair, the best time of each input.

    The jobs take turns, so that a slow moment of the machine does not fall on one of them alone.
    """
    times = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, (function, inputs) in jobs.items():
            times[name].append([seconds(function, given) for given in inputs])
    return {name: list(map(min, *runs)) for name, runs in times.items()}
