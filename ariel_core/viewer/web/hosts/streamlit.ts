// The viewer as a Streamlit component. `app/maps/component.py` is the other end.
//
// Streamlit only mounts it. Models and answers come over HTTP, and the view lives in the address,
// so no gesture reruns the page.

import { dispatcher, type Engine } from "../engine/dispatch";
import { GAME_NAMES } from "../game/link";
import { mount } from "../panel/mount";
import { LINK_NAMES } from "../view/link";
import { reportOf } from "../view/report";
import { STAGE_NAMES, type Stage } from "../view/stage";
import type { Offer, View } from "../view/view";
import { PageAddress } from "./address";
import { type Component, isDark, send } from "./component";
import { Server } from "./server";

export interface MapMessage {
  offers: Offer[];
  stage: Stage | null;
  games: number | null;
  query: string; // Streamlit's copy of the address, which knows nothing of the viewer's moves
  slide: string | null; // new each time that a slide is opened
}

const LOOK = 1500; // milliseconds between two looks at a recording that grows

// These outlive a change of page, so a model is fetched once and a map or game is found as it was left.
let engine: { server: Server; ask: Engine } | undefined;
const left = new Map<readonly string[], { link: URLSearchParams; slide: string | null }>();
let latestSlide: string | null = null;
const editions = new Map<string, number | undefined>(); // of the recordings, as they were fetched
const hosts = new WeakMap<ParentNode, ReturnType<typeof host>>();

const namesOf = ({ stage, games }: MapMessage) =>
  games ? GAME_NAMES : stage ? STAGE_NAMES : LINK_NAMES;
const framingOf = ({ stage }: MapMessage) =>
  String(stage && [stage.home, stage.anchor, stage.axes]);
const embedded = (link: URLSearchParams): string =>
  new URL(`ariel/map#${link}&embed=1`, location.href).href;

/** Streamlit calls this whenever the data or the theme changes, and what it returns at the end. */
export function showMap(component: Component<MapMessage>): () => void {
  const known = hosts.get(component.parentElement);
  known?.update(component);
  const current = known ?? host(component);
  hosts.set(component.parentElement, current);
  // Streamlit also calls this when one update overtakes another, and the viewer is still there.
  return () => {
    if (!component.parentElement.isConnected) current.leave();
  };
}

/** Mount the viewer and open its view. `component` is always Streamlit's latest. */
function host(component: Component<MapMessage>) {
  const { parentElement, data } = component;
  const server = engine?.server ?? new Server(new URL("ariel/", location.href));
  engine ??= { server, ask: dispatcher(server) };
  const { ask } = engine;
  const names = namesOf(data);
  const embedUrl = names === LINK_NAMES ? embedded : undefined;
  const address = new PageAddress(names, { part: "search", embedUrl });
  const record = (view: View) => void send(component, { view: reportOf(view) });
  const askModel = (query: object) => void send(component, { query });
  const services = { page: server.page, record, askModel };
  const settings = () => ({ ...component.data, services, isDark: isDark(parentElement) });
  const viewer = mount(parentElement, ask, address, settings());
  const { store } = viewer;

  // A new slide can be drawn before the address bar has let go of the last one's view.
  const link = address.read(data.slide !== latestSlide ? data.query : undefined);
  const before = left.get(names);
  latestSlide = data.slide;
  store.open(!String(link) && before?.slide === data.slide ? before?.link : link);

  const leaving = new AbortController();
  const { signal } = leaving;
  server.addEventListener("trouble", () => viewer.update({ trouble: server.trouble }), { signal });
  addEventListener("popstate", () => address.isHere && store.retrace(), { signal });
  followGrowth();

  /** Fetch each recording again that is growing or has grown, and ask it everything again. */
  async function followGrowth(): Promise<void> {
    for (let edition = 1; !signal.aborted; edition++) {
      for (const offer of component.data.offers) {
        if (!offer.isGrowing && editions.get(offer.name) === offer.edition) continue;
        editions.set(offer.name, offer.edition);
        const isFetched = await ask.refresh(offer.name).catch(() => false);
        if (isFetched && !signal.aborted) viewer.update({ edition });
      }
      await new Promise((later) => setTimeout(later, LOOK));
    }
  }

  function update(next: Component<MapMessage>): void {
    const [old, now] = [component.data, next.data];
    component = next;
    viewer.update(settings());
    if ((now.slide && now.slide !== old.slide) || framingOf(now) !== framingOf(old)) {
      store.open(address.read(now.query));
    } else if (now.query !== old.query) store.restoreAddress();
    latestSlide = now.slide;
  }

  function leave(): void {
    const { stage, slide } = component.data;
    if (!stage) left.set(namesOf(component.data), { link: store.link, slide });
    leaving.abort();
    viewer.unmount();
  }

  return { update, leave };
}
