// Building elements. Text always goes in as text, never as markup.

const NO_SHORTCUTS = "data-lm-suppress-shortcuts";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A widget's outermost element. It takes the keyboard, which JupyterLab would otherwise act on. */
export function widgetRoot(className, label) {
  return html("div", {
    class: `tg ${className}`,
    role: "group",
    "aria-label": label,
    tabindex: 0,
    [NO_SHORTCUTS]: "true",
    // Notebook 7 asks only the focused element itself.
    onfocusin: (event) => event.target.setAttribute(NO_SHORTCUTS, "true"),
  });
}

/** An id that no other widget on the page has, for SVG patterns and clip paths. */
export function uniqueId(prefix) {
  return `${prefix}-${Math.random().toString(36).slice(2)}`;
}

/** SVG path data for rings of [x, y] points. */
export function pathData(rings) {
  return rings.map((ring) => `M${ring.join("L")}Z`).join("");
}
