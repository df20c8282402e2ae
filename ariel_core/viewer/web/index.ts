// The bundle's exports: its hosts, and the parts that the browser tests hold to Python.

import type { Component } from "./hosts/component";
import { showWidget } from "./hosts/notebook";
import { showPage } from "./hosts/page";
import { type MapMessage, showMap } from "./hosts/streamlit";
import { type FigureMessage, showFigure } from "./hosts/streamlit-figure";
import { type SlidesMessage, showSlides } from "./hosts/streamlit-slides";

export { BrowserEngine } from "./engine/browser";
export { unpack } from "./engine/browser-file";
export { dispatcher } from "./engine/dispatch";
export { normalFormOf } from "./engine/text/as-written";
export { Server } from "./hosts/server";
export { contrast } from "./measure/contrast";
export { counted } from "./site/counting";
export { readSlides } from "./slides/parsing";
export { readLink, writeLink } from "./view/link";
export * as moves from "./view/moves";

showPage();

/** Streamlit calls this with a component. anywidget calls it with nothing, to get a widget. */
export default function show(component?: Component<[MapMessage | FigureMessage | SlidesMessage]>) {
  if (!component) return { render: showWidget };
  const [data] = component.data;
  if ("figure" in data) return showFigure({ ...component, data });
  return "tour" in data ? showSlides({ ...component, data }) : showMap({ ...component, data });
}
