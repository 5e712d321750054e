"""The finished animation: it plays in a notebook, and saves as a GIF or as one offline page."""

import base64
from pathlib import Path

import traitlets

from ...errors import BadInput
from ...files import PathLike, write_file
from ..widget import Widget, script, style
from .film import Frame, as_gif, as_png, developed
from .story import Story

HERE = Path(__file__).parent


def kind_of(path: PathLike) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in ("gif", "html", "htm"):
        raise BadInput(f"cannot write {path}: an animation's name must end in .gif or .html")
    return kind


class Animation(Widget):
    """`solution` is what it ends with, or None if the figure is impossible."""

    _esm = script(HERE / "player.js")
    _css = style(HERE / "player.css")

    film = traitlets.Dict().tag(sync=True)

    def __init__(self, story: Story, frames: list[Frame]) -> None:
        self._story, self._frames = story, frames
        self.solution = story.solution
        sent = [
            [base64.b64encode(as_png(patch)).decode(), *corner, milliseconds, scene]
            for patch, corner, milliseconds, scene in frames
        ]
        super().__init__(film={"title": self._title(), "captions": self.captions, "frames": sent})

    @property
    def captions(self) -> list[str]:
        """What each step says, in order."""
        return [": ".join(filter(None, (s.headline, s.detail))) for s in self._story.scenes]

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write a .gif, or an .html page that plays with no kernel and no network."""
        content = as_gif(self._frames) if kind_of(path) == "gif" else self.to_html()
        return write_file(path, content, overwrite=overwrite)

    def _poster(self) -> bytes:
        return as_png(developed(self._frames))

    def _title(self) -> str:
        name = self._story.puzzle.name
        return f"Animation of {name}" if name else "Animation"

    def __repr__(self) -> str:
        return f"<{self._title()}: {len(self._frames)} frames>"
