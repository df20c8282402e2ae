// The viewer as a Streamlit component. `app/maps/component.py` is the other end.
//
// Streamlit only mounts it. Models and answers come over HTTP, and the view lives in the address,
// so no gesture reruns the page.

import { dispatcher } from "../engine/dispatch";
import type { Ask } from "../engine/questions";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { mount } from "../panel/mount";
import { LINK_NAMES, writeLink } from "../view/link";
import { readWindow } from "../view/link-parts";
import { STAGE_NAMES, type Stage } from "../view/stage";
import type { Offer } from "../view/view";
import { PageAddress } from "./address";
import { type Component, isDark } from "./component";
import { Server } from "./server";

export interface Data {
  offers: Offer[];
  stage: Stage | null;
  query: string; // Streamlit's copy of the address, which knows nothing of the viewer's moves
  slide: string | null; // new each time that a slide is opened
  look: { id: string; window: string } | null; // a place that the page wants shown
  wantsPicks: boolean;
}

const MOST_PICKS = 30;

// These outlive a change of page, so a model is fetched once and the map is found as it was left.
let engine: { server: Server; ask: Ask } | undefined;
let left: { link: URLSearchParams; slide: string | null } | undefined;
const hosts = new WeakMap<ParentNode, Host>();

function connect() {
  const server = new Server(new URL("ariel/", location.href));
  return { server, ask: dispatcher(server) };
}

class Host {
  private readonly address: PageAddress;
  private readonly viewer: ReturnType<typeof mount>;
  private readonly leaving = new AbortController();
  private picks: { id: string; point: string[] }[] = [];

  constructor(private component: Component<Data>) {
    const { parentElement, data } = component;
    engine ??= connect();
    const { server, ask } = engine;
    this.address = new PageAddress(data.stage ? STAGE_NAMES : LINK_NAMES);
    const onPick = data.wantsPicks ? (point: Point) => this.pick(point) : undefined;
    this.viewer = mount(parentElement, ask, this.address, {
      ...this.settings(),
      isOffline: false,
      onPick,
    });
    const link = this.address.read();
    const isReturning = !link.size && !data.stage && left?.slide === data.slide;
    this.viewer.store.open(isReturning ? left?.link : link);

    const { signal } = this.leaving;
    const watcher = () => this.viewer.update({ isOffline: server.isOffline });
    server.watchers.add(watcher);
    signal.addEventListener("abort", () => server.watchers.delete(watcher));
    addEventListener("popstate", () => this.retrace(), { signal });
    dismissConnectionErrors(signal);
  }

  update(component: Component<Data>): void {
    const [before, now] = [this.component.data, component.data];
    const { store } = this.viewer;
    const framing = ({ stage }: Data) => String(stage && [stage.home, stage.anchor, stage.axes]);
    this.component = component;
    this.viewer.update(this.settings());
    if ((now.slide && now.slide !== before.slide) || framing(now) !== framing(before)) {
      this.address.forget();
      store.open(this.address.read(now.query));
    } else if (now.query !== before.query) store.restoreAddress();
    const { look } = now;
    if (look && look.id !== before.look?.id)
      store.move((view) => ({ ...view, window: readWindow(look.window) }));
  }

  leave(): void {
    const { view } = this.viewer.store.state;
    const { stage, slide, offers } = this.component.data;
    if (view && !stage) left = { link: writeLink(view, offers), slide };
    this.address.forget();
    this.leaving.abort();
    this.viewer.unmount();
  }

  private settings() {
    const { parentElement, data } = this.component;
    return { offers: data.offers, stage: data.stage, isDark: isDark(parentElement) };
  }

  private retrace(): void {
    this.address.forget();
    if (this.address.isHere) this.viewer.store.retrace();
  }

  /** Of quick changes Streamlit keeps only the last, so each holds the picks before it too. */
  private pick(point: Point): void {
    const pick = { id: String(Math.random()), point: point.map(decimalText) };
    this.picks = [...this.picks, pick].slice(-MOST_PICKS);
    this.component.setStateValue("picks", this.picks);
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
