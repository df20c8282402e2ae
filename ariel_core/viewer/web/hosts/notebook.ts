// The viewer as an anywidget. `viewer/widget.py` is the other end.

import { BrowserEngine } from "../engine/browser";
import { dispatcher } from "../engine/dispatch";
import { mount } from "../panel/mount";
import { reportOf } from "../view/report";
import { isDark } from "./component";
import { Kernel, type WidgetModel } from "./kernel";

const DELAY = 60; // milliseconds: Python hears where a drag ends, and not its every frame

const GONE =
  "The kernel has stopped or restarted, so Python cannot hear this map. Run its cell again.";
const BUSY =
  "Waiting for the kernel, which may be running a cell. If it is idle, run this cell again.";

export function showWidget({ model, el }: { model: WidgetModel; el: HTMLElement }): () => void {
  const holder = el.appendChild(document.createElement("div"));
  holder.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes what is typed as commands
  holder.style.cssText = "--viewer-height: 33rem; font-family: system-ui, sans-serif";
  const read = () => new URLSearchParams(model.get("_link"));
  let timer: number | undefined;

  function changed(): void {
    clearTimeout(timer);
    timer = setTimeout(report, DELAY);
  }

  function report(): void {
    const { view, waiting } = viewer.store.state;
    if (waiting) changed();
    if (waiting || !view) return;
    model.set("_shown", { moves: model.get("_moves"), ...reportOf(view) });
    model.save_changes();
  }

  const [browser, kernel] = [new BrowserEngine(), new Kernel(model)];
  const viewer = mount(
    holder.attachShadow({ mode: "open" }), // the notebook's styles and the viewer's stay apart
    dispatcher(kernel, browser),
    { read, write: changed },
    {
      offers: model.get("_offers"),
      isDark: false,
      yieldsScroll: true,
      services: { page: kernel.page },
    },
  );
  viewer.store.open();
  model.on("change:_moves", () => viewer.store.open());

  let isGone = false;
  model.on("comm_live_update", () => {
    isGone = true; // a line to a kernel closes, and never opens again
  });

  // A widget is not told when its output is attached, or when its theme changes.
  let known = "";
  const watch = setInterval(() => {
    const trouble = isGone ? GONE : kernel.isBusy ? BUSY : undefined;
    const now = { isDark: holder.isConnected && isDark(holder), trouble };
    if (JSON.stringify(now) !== known) viewer.update(now);
    known = JSON.stringify(now);
  }, 500);

  return () => {
    clearInterval(watch);
    clearTimeout(timer);
    viewer.unmount();
    browser.stop();
  };
}
