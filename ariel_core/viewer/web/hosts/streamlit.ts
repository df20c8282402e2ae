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

export interface Data {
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
const hosts = new WeakMap<ParentNode, Host>();

function connect() {
  const server = new Server(new URL("ariel/", location.href));
  return { server, ask: dispatcher(server) };
}

const isWholeMap = ({ stage, games }: Data): boolean => !stage && !games;
const namesOf = ({ stage, games }: Data) => (games ? GAME_NAMES : stage ? STAGE_NAMES : LINK_NAMES);
const embedded = (link: URLSearchParams): string =>
  new URL(`ariel/map#${link}&embed=1`, location.href).href;

class Host {
  private readonly address: PageAddress;
  private readonly viewer: ReturnType<typeof mount>;
  private readonly leaving = new AbortController();

  constructor(private component: Component<Data>) {
    const { parentElement, data } = component;
    engine ??= connect();
    const { server, ask } = engine;
    const embedUrl = isWholeMap(data) ? embedded : undefined;
    this.address = new PageAddress(namesOf(data), { part: "search", embedUrl });
    this.viewer = mount(parentElement, ask, this.address, this.settings());
    // A new slide can be drawn before the address bar has let go of the last one's view.
    const link = this.address.read(data.slide !== latestSlide ? data.query : undefined);
    const before = left.get(namesOf(data));
    const isReturning = !String(link) && before?.slide === data.slide;
    latestSlide = data.slide;
    this.viewer.store.open(isReturning ? before?.link : link);

    const { signal } = this.leaving;
    const watcher = () => this.viewer.update({ trouble: server.trouble });
    server.watchers.add(watcher);
    signal.addEventListener("abort", () => server.watchers.delete(watcher));
    addEventListener("popstate", () => this.retrace(), { signal });
    dismissConnectionErrors(signal);
    this.followGrowth(ask, signal);
  }

  update(component: Component<Data>): void {
    const [before, now] = [this.component.data, component.data];
    const { store } = this.viewer;
    const framing = ({ stage }: Data) => String(stage && [stage.home, stage.anchor, stage.axes]);
    this.component = component;
    this.viewer.update(this.settings());
    if ((now.slide && now.slide !== before.slide) || framing(now) !== framing(before)) {
      store.open(this.address.read(now.query));
    } else if (now.query !== before.query) store.restoreAddress();
    latestSlide = now.slide;
  }

  leave(): void {
    const { link } = this.viewer.store;
    const { data } = this.component;
    if (!data.stage) left.set(namesOf(data), { link, slide: data.slide });
    this.leaving.abort();
    this.viewer.unmount();
  }

  private settings() {
    const { parentElement, data } = this.component;
    const { offers, stage, games } = data;
    const record = (view: View) => void send(this.component, { view: reportOf(view) });
    const services = { page: engine?.server.page, record };
    return { offers, stage, games, services, isDark: isDark(parentElement) };
  }

  /** Fetch each recording again that is growing or has grown, and ask it everything again. */
  private async followGrowth(ask: Engine, signal: AbortSignal): Promise<void> {
    for (let edition = 1; !signal.aborted; edition++) {
      for (const offer of this.component.data.offers) {
        if (!offer.isGrowing && editions.get(offer.name) === offer.edition) continue;
        editions.set(offer.name, offer.edition);
        const isFetched = await ask.refresh(offer.name).catch(() => false);
        if (isFetched && !signal.aborted) this.viewer.update({ edition });
      }
      await new Promise((later) => setTimeout(later, LOOK));
    }
  }

  private retrace(): void {
    if (this.address.isHere) this.viewer.store.retrace();
  }
}

/** Streamlit blocks the whole page when it loses the server. The map says so itself, if it cares. */
function dismissConnectionErrors(signal: AbortSignal): void {
  const observer = new MutationObserver(() => {
    const dialog = document.querySelector("[role=dialog]");
    if (!dialog?.textContent?.includes("Connection error")) return;
    dialog.querySelector<HTMLElement>("[aria-label=Close]")?.click();
  });
  observer.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Streamlit calls this whenever the data or the theme changes, and what it returns at the end. */
export function showMap(component: Component<Data>): () => void {
  const known = hosts.get(component.parentElement);
  known?.update(component);
  const host = known ?? new Host(component);
  hosts.set(component.parentElement, host);
  // Streamlit also calls this when one update overtakes another, and the viewer is still there.
  return () => {
    if (!component.parentElement.isConnected) host.leave();
  };
}
