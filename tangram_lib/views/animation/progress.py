"""A progress bar that appears only when the wait is long, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, Pretty

PATIENCE = 2.0  # seconds before the bar appears
LENGTH = 20

T = TypeVar("T")


def with_progress(items: Sequence[T]) -> Iterator[T]:
    start, show = time.monotonic(), None
    try:
        for done, item in enumerate(items):
            if time.monotonic() - start >= PATIENCE:
                show = show or _line()
                bar = "#" * (LENGTH * done // len(items))
                show(f"drawing [{bar:{LENGTH}}] {done / len(items):.0%}")
            yield item
    finally:
        if show:
            show("")


def _line() -> Callable[[str], None]:
    """A function that rewrites one line of output, in a notebook or else on standard error."""
    if get_ipython() is None:
        return lambda text: print(f"\r{text:{LENGTH + 15}}\r", end="", file=sys.stderr, flush=True)
    output = DisplayHandle()
    output.display(Pretty(""))
    return lambda text: output.update(Pretty(text))
