"""The two ways to get no answer. ("Impossible" is an answer, so it is not here.)"""


class BadInput(ValueError):
    """The input cannot be used. The message names the cause and the place."""


class GaveUp(RuntimeError):
    """The search stopped early, so it neither found a solution nor proved that there is none."""
