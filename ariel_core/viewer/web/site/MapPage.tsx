// The map or the game, on a page that keeps its view after the `#`.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Ask } from "../engine/questions";
import { GAME_NAMES } from "../game/link";
import { PageAddress, queryIn } from "../hosts/address";
import type { Server } from "../hosts/server";
import { useAbortable } from "../panel/hooks";
import { type HostSettings, mount } from "../panel/mount";
import { LINK_NAMES } from "../view/link";

interface Props extends Pick<HostSettings, "offers" | "games" | "isDark"> {
  ask: Ask;
  opening?: string; // the link that an address without one stands for
  server?: Server;
  step?: number; // of the slides. Each new one opens its address afresh
}

export function MapPage({ ask, opening, server, offers, games, step, isDark }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const mounted = useRef<ReturnType<typeof mount>>(undefined);

  /** Open the address afresh, or as one that Back or Forward has led to. */
  function follow(isNew: boolean): void {
    const store = mounted.current?.store;
    if (opening && !String(store?.address.read())) store?.open(new URLSearchParams(opening));
    else if (isNew) store?.open();
    else store?.retrace();
  }

  useAbortable([], (signal) => {
    if (!holder.current) return;
    const isEmbedded = queryIn("hash").has("embed");
    const embedUrl = (link: URLSearchParams) => new URL(`#${link}&embed=1`, location.href).href;
    const options = { part: "hash", isEmbedded, embedUrl: games ? undefined : embedUrl } as const;
    const address = new PageAddress(games ? GAME_NAMES : LINK_NAMES, options);
    const services = { page: server?.page };
    const settings = { offers, games, isDark, yieldsScroll: isEmbedded, services };
    const viewer = mount(holder.current, ask, address, settings);
    mounted.current = viewer;
    // A link that is pasted or clicked comes with no state, unlike one that Back returns to.
    addEventListener("popstate", ({ state }) => address.isHere && follow(!state), { signal });
    server?.addEventListener("trouble", () => viewer.update({ trouble: server.trouble }));
    signal.onabort = viewer.unmount;
  });
  useLayoutEffect(() => follow(true), [step]);
  useLayoutEffect(() => mounted.current?.update({ isDark }), [isDark]);
  return <div class="whole" ref={holder} />;
}
