// The panel beside the map, or below it on a phone.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAP_TABS, MEASURE_TABS, type Panel } from "../view/view";
import { useViewer } from "./context";
import { Button, CloseButton } from "./inputs";
import { arrowAmong, focusedIn } from "./keyboard";

export function SidePanel({ tab, children }: { tab: Panel; children: ComponentChildren }) {
  const [{ store }, aside] = [useViewer(), useRef<HTMLElement>(null)];
  const tabs = tab in MEASURE_TABS ? MEASURE_TABS : MAP_TABS;

  // A button that opens the panel hands it the keyboard, and gets that back when the panel closes.
  useLayoutEffect(() => {
    const [panel, opener] = [aside.current, aside.current && focusedIn(aside.current)];
    if (!panel || !opener?.matches("[aria-expanded=true]")) return;
    panel.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    return () => void (panel.contains(focusedIn(panel)) && opener.focus());
  }, [tabs]);

  const onKeyDown = (event: KeyboardEvent) => arrowAmong(event, "[role=tab]")?.click();
  return (
    <aside ref={aside} aria-label="Panel">
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {(Object.entries(tabs) as [Panel, string][]).map(([id, title]) => (
          <Button role="tab" aria-selected={id === tab} onClick={() => store.showPanel(id)}>
            {title}
          </Button>
        ))}
        <CloseButton what="panel" onClick={() => store.showPanel("closed")} />
      </div>
      <div class="content stack" role="tabpanel" key={tab}>
        {children}
      </div>
    </aside>
  );
}
