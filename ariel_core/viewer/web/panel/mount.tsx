// The viewer as a host sees it: put it in an element, and tell it when its settings change.

import { render } from "preact";
import { DARK, LIGHT } from "../canvas/colours";
import { Districts } from "../canvas/districts";
import type { Ask } from "../engine/questions";
import type { Point } from "../exact/box";
import { mapFormat } from "../view/link";
import { type Stage, stageFormat } from "../view/stage";
import { type Address, Store } from "../view/store";
import type { Offer } from "../view/view";
import { ViewerContext } from "./context";
import { Notices } from "./controls";
import { StagedMaps } from "./StagedMaps";
import { WholeMap } from "./WholeMap";

export interface Settings {
  offers: readonly Offer[]; // the first is the one that a bare address opens
  stage: Stage | null; // maps that the page has set up, in place of the whole map
  isDark: boolean;
  isOffline: boolean;
  onPick?: (point: Point) => void;
}

export interface Mounted {
  /** Nothing is shown until the host has called its `open`. */
  store: Store;
  update(change: Partial<Settings>): void;
  unmount(): void;
}

export function mount(parent: ParentNode, ask: Ask, address: Address, initial: Settings): Mounted {
  let settings = initial;
  const first = initial.stage;
  const format = first
    ? stageFormat(() => settings.stage ?? first)
    : mapFormat(ask, () => settings.offers);
  const store = new Store(ask, format, address);
  const districts = new Districts();
  const root = parent.appendChild(document.createElement("div"));

  function onKey(event: KeyboardEvent): void {
    // The page's own shortcuts cannot see that a field in here is being typed in.
    if (event.key.length === 1) event.stopPropagation();
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    if (event.type === "keydown" && event.key === "z" && !isTyping) store.undo();
  }

  function draw(): void {
    const { offers, stage, isDark, isOffline, onPick } = settings;
    const { view, waiting } = store.state;
    render(
      <ViewerContext.Provider
        value={{ store, ask, districts, palette: isDark ? DARK : LIGHT, isOffline }}
      >
        <style>{STYLE_SHEET}</style>
        <div
          class="viewer"
          data-dark={isDark}
          data-panes={stage?.panes.length}
          aria-busy={!view || waiting > 0}
        >
          {!view ? (
            <Notices />
          ) : stage ? (
            <StagedMaps view={view} stage={stage} onPick={onPick} />
          ) : (
            <WholeMap view={view} offers={offers} />
          )}
        </div>
      </ViewerContext.Provider>,
      root,
    );
  }

  root.onkeydown = root.onkeyup = onKey;
  store.onChange = draw;
  return {
    store,
    update(change) {
      settings = { ...settings, ...change };
      draw();
    },
    unmount() {
      store.onChange = () => {};
      store.cancel();
      render(null, root);
      root.remove();
    },
  };
}
