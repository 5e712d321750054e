"""A board to play on and to design figures on. The scripts start at board.js."""

from .widget import Board, design, play

__all__ = ["Board", "design", "play"]
