// The viewer as an anywidget. `viewer/widget.py` is the other end.

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { BrowserEngine } from "../engine/browser";
import { dispatcher } from "../engine/dispatch";
import { type HostSettings, useStore, Viewer } from "../panel/Viewer";
import { Frame, hasLightText } from "./Frame";
import { Kernel, type WidgetModel } from "./kernel";
import { reportOf } from "./python";

const DELAY = 60; // milliseconds: Python hears where a drag ends, and not its every frame
const LOOK = 500; // a widget is not told when its output is attached, or when its theme changes

export function showWidget({ model, el }: { model: WidgetModel; el: HTMLElement }): () => void {
  const holder = el.appendChild(document.createElement("div"));
  holder.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes what is typed as commands
  holder.style.cssText = "--viewer-height: 33rem; font-family: system-ui, sans-serif";
  const root = holder.attachShadow({ mode: "open" }); // the notebook's styles and ours stay apart
  const [browser, python] = [new BrowserEngine(), new Kernel(model)];
  const given = { ask: dispatcher(python, browser), python, offers: model.get("_offers") };
  const address = { read: () => new URLSearchParams(model.get("_link")), write() {} };

  function Widget() {
    const [isDark, setDark] = useState(false);
    const settings: HostSettings = { ...given, isDark, yieldsScroll: true };
    const store = useStore(settings, () => address);
    const { view, waiting } = store.state;

    useLayoutEffect(() => {
      store.open();
      model.on("change:_moves", () => store.open());
      const timer = setInterval(() => setDark(hasLightText(holder)), LOOK);
      return () => clearInterval(timer);
    }, []);

    useLayoutEffect(() => {
      const timer = setTimeout(() => {
        if (waiting || !view) return;
        model.set("_shown", { moves: model.get("_moves"), ...reportOf(view) });
        model.save_changes();
      }, DELAY);
      return () => clearTimeout(timer);
    }, [view, waiting]);

    return (
      <Frame isDark={isDark}>
        <Viewer {...settings} store={store} />
      </Frame>
    );
  }

  render(<Widget />, root);
  return () => {
    render(null, root);
    browser.stop();
  };
}
