// The panel beside the map, or below it on a phone.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAP_TABS, MEASURE_TABS, type Panel, panelOf } from "../view/view";
import { useViewer } from "./context";
import { Button, CloseButton } from "./inputs";
import { arrowAmong, focusedIn } from "./keyboard";

export function SidePanel({ children }: { children: ComponentChildren }) {
  const { store, view } = useViewer();
  const tab = panelOf(view);
  const aside = useRef<HTMLElement>(null);
  const opener = useRef<HTMLElement | null>(null);
  const shown = useRef(tab);

  // A button that opens the panel hands it the keyboard, and gets that back when the panel closes.
  const focused = aside.current && focusedIn(aside.current);
  useLayoutEffect(() => {
    const panel = aside.current;
    if (!panel || tab === shown.current) return;
    shown.current = tab;
    if (tab === "closed") {
      if (panel.contains(focused) || !focused?.isConnected) opener.current?.focus();
      opener.current = null;
      return;
    }
    panel.scrollIntoView({ block: "nearest" });
    if (focused instanceof HTMLElement && focused.matches("[aria-expanded=true]")) {
      opener.current = focused;
      panel.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    }
  }, [tab]);

  return (
    <aside ref={aside} hidden={tab === "closed"} aria-label="Panel">
      <div
        class="tabs"
        role="tablist"
        onKeyDown={(event) => arrowAmong(event, "[role=tab]")?.click()}
      >
        {Object.entries(tab in MEASURE_TABS ? MEASURE_TABS : MAP_TABS).map(([id, title]) => (
          <Button
            role="tab"
            aria-selected={id === tab}
            onClick={() => store.showPanel(id as Panel)}
          >
            {title}
          </Button>
        ))}
        <CloseButton what="panel" onClick={() => store.showPanel("closed")} />
      </div>
      <div class="content" role="tabpanel" key={tab}>
        {children}
      </div>
    </aside>
  );
}
