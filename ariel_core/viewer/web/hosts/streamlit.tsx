// The viewer as a Streamlit component. `app/widgets/viewer.py` is the other end.
//
// Streamlit only mounts it. Models and answers come over HTTP, and a map's view lives in the
// address, so no gesture on a map reruns the page.

import { render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dispatcher } from "../engine/dispatch";
import type { Choices, FigureData } from "../figures/data";
import { Figure } from "../figures/Figure";
import { useAbortable, useLatest, useRedraw } from "../panel/hooks";
import { type HostSettings, Viewer } from "../panel/Viewer";
import { only } from "../view/link-parts";
import type { Offer } from "../view/view";
import { usePageStore } from "./address";
import { Frame, hasLightText } from "./Frame";
import { pause, Server } from "./server";
import { Slides, type SlidesData } from "./streamlit-slides";

/** As `app/maps/component.py` writes it. */
interface MapData extends Pick<HostSettings, "offers" | "stage" | "games" | "asking"> {
  query: string; // Streamlit's copy of the address, which knows nothing of the viewer's moves
  slide: string | null; // new each time that a slide is opened
}

type ChosenFigure = { figure: FigureData; choices: Choices; heard: number | null };

export interface Component {
  parentElement: ShadowRoot;
  data: [MapData | ChosenFigure | SlidesData];
  setStateValue(name: string, value: unknown): void;
}

/** `tell` sends Python a message. The id that it returns comes back in the data, as `heard`. */
export type Host = { isDark: boolean; tell(message: object): number };

const LOOK = 1500; // milliseconds between two looks at a recording that grows

// These outlive a change of page, so a model is fetched once and a map or game is found as it was left.
const roots = new WeakMap<ShadowRoot, HTMLElement>();
const left = new Map<readonly string[], URLSearchParams>();
const editions = new Map<string, number | undefined>(); // of the recordings, as they were fetched
let python: Server;
let engine: ReturnType<typeof dispatcher>;
let latestSlide: string | null = null;

/** Streamlit calls this whenever the data or the theme changes, and what it returns at the end. */
export function showComponent({ parentElement: parent, data: [data], setStateValue }: Component) {
  const root = roots.get(parent) ?? parent.appendChild(document.createElement("div"));
  roots.set(parent, root);
  python ??= new Server(new URL("ariel/", location.href));

  function tell(message: object): number {
    const id = Math.random();
    setStateValue("message", { id, ...message });
    return id;
  }

  const host = { isDark: hasLightText(parent.host), tell };
  render(
    <Frame kind={"offers" in data ? undefined : "figure"} isDark={host.isDark}>
      {"offers" in data && <Maps {...data} {...host} />}
      {"figure" in data && <LinkedFigure {...data} {...host} />}
      {"tour" in data && <Slides {...data} {...host} />}
    </Frame>,
    root,
  );
  // Streamlit also calls this when one update overtakes another, and the viewer is still there.
  return () => parent.isConnected || render(null, root);
}

function Maps({ query, slide, ...given }: MapData & Host) {
  engine ??= dispatcher(python);
  const settings = { ...given, ask: engine, python, edition: useEdition(given.offers) };
  const store = usePageStore(settings, "search");
  const [{ stage }, { names }] = [given, store.format];

  useLayoutEffect(() => {
    const isNewSlide = slide && slide !== latestSlide;
    if (isNewSlide) left.clear();
    latestSlide = slide ?? latestSlide;
    // A new slide or stage can be drawn before the address bar has let go of the last one's view.
    const link =
      isNewSlide || store.state.view
        ? only(new URLSearchParams(query), names)
        : store.address.read();
    store.open(String(link) ? link : (left.get(names) ?? link));
    return () => void (stage || left.set(names, store.link));
  }, [slide ?? latestSlide, String([stage?.home, stage?.anchor, stage?.axes])]);
  useLayoutEffect(() => store.restoreAddress(), [query]);

  return <Viewer {...settings} store={store} />;
}

/** Fetch each recording again that is growing or has grown. The number rises whenever one has. */
function useEdition(offers: readonly Offer[]): number {
  const [[edition, setEdition], latest] = [useState(0), useLatest(offers)];
  useAbortable([], async (signal) => {
    while (!signal.aborted) {
      for (const { name, isGrowing, edition } of latest()) {
        if (!isGrowing && editions.get(name) === edition) continue;
        editions.set(name, edition);
        if (await engine.refresh(name).catch(() => false)) setEdition((now) => now + 1);
      }
      await pause(LOOK);
    }
  });
  return edition;
}

/** A figure whose choices go to Python, which writes them into the address as any control's. */
function LinkedFigure({ figure, choices, heard, isDark, tell }: ChosenFigure & Host) {
  const [own, redraw] = [useRef({ choices, sent: heard }).current, useRedraw()];
  // A choice shows at once. Python's copy is believed again when it has caught up.
  if (own.sent === heard) own.choices = choices;

  function choose(change: Choices): void {
    own.choices = { ...own.choices, ...change };
    own.sent = tell({ choices: own.choices });
    redraw();
  }
  return <Figure data={figure} choices={own.choices} ask={python.plane} {...{ choose, isDark }} />;
}
