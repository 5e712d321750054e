"""A still picture for a widget, wherever it cannot run.

GitHub and untrusted notebooks show a PNG from the widget's output. But in a trusted notebook whose
kernel has gone, JupyterLab passes over that PNG and writes "model not found". So a second output,
which shows nothing itself, styles that message as the picture.
"""

import base64
import secrets
from string import Template
from typing import Any

from IPython.display import publish_display_data

RULES = Template("""<style>
.jp-OutputArea-child:has(.$name) { display: none }
.jp-OutputArea-child:has(+ * .$name) .jp-OutputArea-output.jupyter-widgets:not(:has(*)) {
  font-size: 0;
  &::before { content: url(data:image/png;base64,$png) }
}
</style><span class="$name"></span>""")


class Still:
    """Mix this in before a widget class, and write `_poster`."""

    def _poster(self) -> bytes:
        """The picture, as a PNG."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs) or {}  # type: ignore[misc]
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        return data | {"image/png": base64.b64encode(self._poster()).decode()}, metadata

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        publish_display_data(data, metadata)
        rules = RULES.substitute(name=f"tg-still-{secrets.token_hex(4)}", png=data["image/png"])
        publish_display_data({"text/html": rules, "text/plain": ""})
