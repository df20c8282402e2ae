// The bundle's exports: its hosts, and the parts that the browser tests hold to Python.

import { showWidget } from "./hosts/notebook";
import { showPage } from "./hosts/page";
import { type Component, showComponent } from "./hosts/streamlit";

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
export default (component?: Component) =>
  component ? showComponent(component) : { render: showWidget };
