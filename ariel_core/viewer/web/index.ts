// The bundle's exports: its hosts, and the parts that the browser tests hold to Python.

import type { Component } from "./hosts/component";
import { type Data, showMap } from "./hosts/streamlit";
import { type FigureMessage, showFigure } from "./hosts/streamlit-figure";

export { BrowserEngine } from "./engine/browser";
export { dispatcher } from "./engine/dispatch";
export { NormalForm } from "./engine/normal-form";
export { unpack } from "./engine/package";
export { Server } from "./hosts/server";
export { readLink, writeLink } from "./view/link";
export * as moves from "./view/moves";

/** Streamlit's one entry. */
export default function show(component: Component<Data | FigureMessage>) {
  const { data } = component;
  return "figure" in data ? showFigure({ ...component, data }) : showMap({ ...component, data });
}
