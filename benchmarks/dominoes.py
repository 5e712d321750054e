"""How fast are the three rungs? Run: python benchmarks/dominoes.py"""

import gc
import time
import tracemalloc
from itertools import islice

from tangram_lib.dominoes import count_loops, domino_loops, search_loops
from tangram_lib.dominoes.tiles import MAX_N


def how_many(loops):
    return sum(1 for _ in loops)


def timed(job):
    start = time.perf_counter()
    answer = job()
    return answer, time.perf_counter() - start


def report(name, job):
    answer, seconds = timed(job)
    print(f"{name:42} {answer:>36,} {seconds:9.4f} s")
    return seconds


def memory_held(count):
    tracemalloc.start()
    loops = search_loops(6)
    how_many(islice(loops, count))
    gc.collect()  # which also empties Python's own store of spare tuples
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held


def main():
    report("rung 2: tiles in the first double-6 loop", lambda: len(next(search_loops(6))))
    report(
        f"rung 2: tiles in the first double-{MAX_N} loop", lambda: len(next(search_loops(MAX_N)))
    )
    searching = report("rung 2: all double-4 loops", lambda: how_many(search_loops(4)))
    counting = report("rung 3: the double-4 count", lambda: count_loops(4))
    report("rung 3: the double-6 count", lambda: count_loops(6))
    report("rung 3: the double-8 count", lambda: count_loops(8))
    report("rung 1: all double-3 loops", lambda: len(domino_loops(3)))
    print(f"double-4: counting is {searching / counting:,.0f} times as fast as searching")
    for count in (100, 50_000):
        print(f"memory held after {count:,} double-6 loops: {memory_held(count) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
