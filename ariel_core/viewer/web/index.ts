// The bundle's exports: the Streamlit component, and the parts that the browser tests hold to Python.

export { BrowserEngine } from "./engine/browser";
export { dispatcher } from "./engine/dispatch";
export { NormalForm } from "./engine/normal-form";
export { unpack } from "./engine/package";
export { Server } from "./hosts/server";
export { default } from "./hosts/streamlit";
export { readLink, writeLink } from "./view/link";
export * as moves from "./view/moves";
