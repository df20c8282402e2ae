// The viewer as a host sees it: put it in an element, and tell it when its settings change.

import { render } from "preact";
import { DARK, LIGHT } from "../canvas/colours";
import type { Ask } from "../engine/questions";
import { Game } from "../game/Game";
import { gameFormat } from "../game/link";
import { mapFormat } from "../view/link";
import { type Stage, stageFormat } from "../view/stage";
import { type Address, Store } from "../view/store";
import { type Offer, panelOf, type View } from "../view/view";
import { type Query, type Services, type Viewer, ViewerContext } from "./context";
import { keepFocusIn, keepTyping } from "./keyboard";
import { Notices } from "./map-controls";
import { StagedMaps } from "./StagedMaps";
import { WholeMap } from "./WholeMap";

export interface HostSettings {
  offers: readonly Offer[]; // the first is the one that a bare address opens
  stage?: Stage | null; // maps that the page has set up, in place of the whole map
  games?: number | null; // in its place, the game: how many there are for each model
  asking?: Query | null; // on the page Replies, what its toolbar starts with
  isDark: boolean;
  trouble?: string; // why Python cannot be reached
  yieldsScroll?: boolean; // until the map is clicked, the wheel scrolls the page around it
  services?: Services;
  edition?: number;
}

/** Put the viewer into an element. Nothing is shown until the host has called `store.open`. */
export function mount(parent: ParentNode, ask: Ask, address: Address, initial: HostSettings) {
  let settings = initial;
  const { stage: first, games } = initial;
  let format = mapFormat(ask, () => settings.offers);
  if (first) format = stageFormat(() => settings.stage ?? first);
  if (games) format = gameFormat(ask, initial.offers, games);
  const store = new Store(ask, format, address);
  const snapshots: Viewer["snapshots"] = new Map();
  const root = parent.appendChild(document.createElement("div"));

  function onKey(event: KeyboardEvent): void {
    keepTyping(event);
    const [{ key }, { view }, target] = [event, store.state, event.target as Element];
    if (event.type !== "keydown" || event.defaultPrevented || target.closest(".search")) return;
    if (key === "z" && !target.matches("input[type=text], select")) store.undo();
    if (key === "Escape" && view && panelOf(view) !== "closed") store.showPanel("closed");
  }

  function onWheel(event: WheelEvent): void {
    if (settings.yieldsScroll && !root.matches(":focus-within")) event.stopPropagation();
  }

  function content() {
    const { view } = store.state;
    if (!view) return <Notices />;
    if (view.round) return <Game round={view.round} />;
    return settings.stage ? (
      <StagedMaps stage={settings.stage} />
    ) : (
      <WholeMap asking={settings.asking} />
    );
  }

  function draw(): void {
    const { offers, stage, isDark, trouble, yieldsScroll, services = {}, edition = 0 } = settings;
    const { view, waiting } = store.state;
    const palette = isDark ? DARK : LIGHT;
    const viewer = { store, offers, ask, snapshots, palette, trouble, services, edition };
    // Until there is a view, only `Notices` is drawn, which needs none.
    render(
      <ViewerContext.Provider value={{ ...viewer, view: view as View, mover: store }}>
        <style>{STYLE_SHEET}</style>
        <div
          class="viewer maps"
          tabIndex={-1} // so that the keys still work after a click on plain text
          data-dark={isDark}
          data-panes={stage?.panes.length}
          data-yields-scroll={yieldsScroll}
          aria-busy={!view || waiting > 0}
        >
          {content()}
        </div>
      </ViewerContext.Provider>,
      root,
    );
  }

  root.onkeydown = root.onkeyup = onKey;
  root.addEventListener("wheel", onWheel, { capture: true, passive: true });
  keepFocusIn(root);
  store.onChange = draw;
  return {
    store,
    update(change: Partial<HostSettings>) {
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
