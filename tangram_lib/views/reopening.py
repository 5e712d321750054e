"""A picture for a widget whose notebook is opened again after its kernel has gone.

If that notebook is trusted, JupyterLab passes over the widget's still picture and writes "model not
found". So a second output, which shows nothing itself, styles that message as the picture.
"""

import secrets
from string import Template

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data

RULES = Template("""<style>
.jp-OutputArea-child:has(.$name) { display: none }
.jp-OutputArea-child:has(+ * .$name) .jp-OutputArea-output.jupyter-widgets:not(:has(*)) {
  font-size: 0;
  &::before { content: url(data:image/png;base64,$png) }
}
</style><span class="$name"></span>""")


class Reopenable:
    """Mix this into a widget that has a PNG in its mime bundle."""

    def _ipython_display_(self) -> None:
        formatters = InteractiveShell.instance().display_formatter
        bundle = formatters.mimebundle_formatter(self)  # type: ignore[union-attr]
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        publish_display_data(data, metadata)
        if png := data.get("image/png"):
            rules = RULES.substitute(name=f"tg-still-{secrets.token_hex(4)}", png=png)
            publish_display_data({"text/html": rules, "text/plain": ""})
