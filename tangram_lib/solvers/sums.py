"""Which totals can be made, taking at most one amount from each piece?"""

from collections.abc import Iterable

STEPS = 4096  # the largest total is measured in this many steps


class Sums:
    """Bit n of `reachable` is set if some amounts add up to n steps."""

    def __init__(self, amounts_by_piece: Iterable[Iterable[float]]) -> None:
        choices = [tuple(amounts) for amounts in amounts_by_piece]
        self.step = (sum(map(max, choices)) or 1) / STEPS
        self.rounding = len(choices) / 2 + 1  # each amount is off by up to half a step
        self.reachable = 1
        for amounts in choices:
            without_this_piece = self.reachable
            for amount in amounts:
                self.reachable |= without_this_piece << round(amount / self.step)

    def includes(self, total: float, slack: float) -> bool:
        """Is some sum within `slack` of the total?"""
        low = max(0, int((total - slack) / self.step - self.rounding))
        above = self.reachable >> low
        nearest = low + (above & -above).bit_length() - 1
        return above > 0 and nearest <= (total + slack) / self.step + self.rounding
