// The viewer as a host sees it: a store to open links in, and a component that shows its view.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DARK, LIGHT } from "../canvas/colours";
import { Game } from "../game/Game";
import { gameFormat } from "../game/link";
import { mapFormat } from "../view/link";
import { stageFormat } from "../view/stage";
import { type Address, Store } from "../view/store";
import { panelOf, type View } from "../view/view";
import { type HostSettings, OnMap, ViewerContext } from "./context";
import { useLatest, useRedraw } from "./hooks";
import { keepFocusIn } from "./keyboard";
import { Notices } from "./map-controls";
import { StagedMaps } from "./StagedMaps";
import { WholeMap } from "./WholeMap";

export type { HostSettings };

/** A store for the map, the stage or the game. It has no view until the host calls `open`. */
export function useStore(settings: HostSettings, addressOf: (names: string[]) => Address): Store {
  const [{ ask, offers, stage, games }, latest] = [settings, useLatest(settings)];
  const [store] = useState(() => {
    let format = mapFormat(ask, () => latest().offers);
    if (stage) format = stageFormat(() => latest().stage ?? stage);
    if (games) format = gameFormat(ask, offers, games);
    return new Store(ask, format, addressOf(format.names));
  });
  store.onChange = useRedraw();
  useLayoutEffect(() => () => store.cancel(), []);
  return store;
}

export function Viewer(props: HostSettings & { store: Store }) {
  const { store, python, stage, isDark, yieldsScroll } = props;
  const { view, waiting } = store.state;
  const [[snapshots], [trouble, setTrouble]] = [useState(new Map()), useState<string>()];
  const root = useRef<HTMLDivElement>(null);
  if (python) python.onTrouble = setTrouble;
  useLayoutEffect(() => keepFocusIn(root.current), []);

  function onKeyDown(event: KeyboardEvent): void {
    const [{ key }, target] = [event, event.target as Element];
    if (event.defaultPrevented || target.closest(".search, dialog")) return;
    if (key === "z" && !target.matches("input[type=text], select")) store.undo();
    if (key === "Escape" && view && panelOf(view) !== "closed") store.showPanel("closed");
  }

  function onWheel(event: WheelEvent): void {
    if (yieldsScroll && !root.current?.matches(":focus-within")) event.stopPropagation();
  }

  const palette = isDark ? DARK : LIGHT;
  const content = stage ? <StagedMaps stage={stage} /> : <WholeMap />;
  // Until there is a view, only `Notices` is drawn, which needs none.
  const viewer = { ...props, snapshots, palette, trouble, view: view as View, mover: store };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it takes the shortcuts of all inside it
    <div
      ref={root}
      class="maps"
      tabIndex={-1} // so that the keys still work after a click on plain text
      data-panel={view && panelOf(view)}
      data-yields-scroll={yieldsScroll}
      aria-busy={!view || waiting > 0}
      onKeyDown={onKeyDown}
      onWheelCapture={onWheel}
    >
      <ViewerContext.Provider value={viewer}>
        {view ? <OnMap>{view.round ? <Game round={view.round} /> : content}</OnMap> : <Notices />}
      </ViewerContext.Provider>
    </div>
  );
}
