"""Rung 3: think instead of searching.

Draw a dot for each number, and for each tile a line between its two numbers. A loop is then a
round trip along every line once: an Eulerian circuit. Without the doubles, the lines of a
double-n set are those of the complete graph on n + 1 dots.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import factorial

import numpy as np

from ..errors import BadInput
from .tiles import dominoes, require_size

MAX_DOTS = 9  # the work grows more than a hundredfold with each two dots

Arrows = tuple[frozenset[int], ...]  # for each dot, the dots that its lines point to


def why_no_loop(n: int) -> str | None:
    """Why a double-n set has no loop, or None if it has one."""
    require_size(n)
    if n % 2 == 0:
        return None
    return (
        f"in a loop, equal ends meet in pairs, but double-{n} has {n + 2} ends of each number, "
        "so one is always left over"
    )


def count_loops(n: int) -> int:
    """How many loops a double-n set has. Another first tile or direction makes another loop."""
    if why_no_loop(n):
        return 0
    if n >= MAX_DOTS:
        raise BadInput(f"counting double-{n} would take too long; the limit is {MAX_DOTS - 1}")
    visits = max(1, n // 2)  # to each number; its double goes in at any one of them
    ways_to_add_doubles: int = int(visits) ** int(n + 1)
    return count_circuits(n + 1) * ways_to_add_doubles * len(dominoes(n))


def count_circuits(dots: int) -> int:
    """The Eulerian circuits of a complete graph. Direction counts, but the starting point does not.

    A circuit makes each line an arrow, with as many arrows into each dot as out of it. For each
    such choice of arrows, the BEST theorem counts the circuits that follow them. The arrows by
    which the dots are last left must form a tree; a dot's other exits can be taken in any order.
    """
    if dots not in range(1, MAX_DOTS + 1):
        raise BadInput(f"the dots must be a whole number from 1 to {MAX_DOTS}, not {dots!r:.40}")
    if dots % 2 == 0:
        return 0
    other_exits = max(0, int(dots) // 2 - 1)
    trees = sum(copies * count_trees(arrows) for arrows, copies in balanced_arrows(int(dots)))
    exit_orders: int = factorial(other_exits) ** int(dots)
    return trees * exit_orders


def count_trees(arrows: Arrows) -> int:
    """In how many ways can every other dot pick an arrow, so that all lead to dot 0?

    By Kirchhoff's matrix-tree theorem, the answer is a determinant.
    """
    matrix = np.diag([len(targets) for targets in arrows])
    for dot, targets in enumerate(arrows):
        matrix[dot, list(targets)] = -1
    return round(float(np.linalg.det(matrix[1:, 1:])))


def balanced_arrows(
    dots: int, arrows: Arrows = (), copies: int = 1
) -> Iterator[tuple[Arrows, int]]:
    """The ways to point the lines so that half of each dot's lines point out.

    Ways that differ only in the names of the dots may come as one, with their number of copies.
    """
    dot = len(arrows)
    if dot == dots:
        yield arrows, copies
        return
    back = frozenset(earlier for earlier in range(dot) if dot not in arrows[earlier])
    if len(back) <= dots // 2:
        for alike in _choices(range(dot + 1, dots), dots // 2 - len(back), arrows):
            yield from balanced_arrows(dots, (*arrows, back | alike[0]), copies * len(alike))


def _choices(later: range, wanted: int, arrows: Arrows) -> list[list[frozenset[int]]]:
    """Each choice of some later dots, in groups that the arrows so far cannot tell apart."""
    groups = defaultdict(list)
    for chosen in combinations(later, wanted):
        look = sorted(tuple(dot in targets for targets in arrows) for dot in chosen)
        groups[tuple(look)].append(frozenset(chosen))
    return list(groups.values())
