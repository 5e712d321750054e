"""What the lessons use: self-checking exercises, live diagrams, and the library's source."""

from .checking import best, check
from .diagram import drag, slider
from .listing import source
from .sketch import Sketch

__all__ = ["Sketch", "best", "check", "drag", "slider", "source"]
