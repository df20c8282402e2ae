// The map or the game, on a page that keeps its view after the `#`.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Ask } from "../engine/questions";
import { GAME_NAMES } from "../game/link";
import { PageAddress, queryIn } from "../hosts/address";
import type { Server } from "../hosts/server";
import { type Mounted, mount, type Settings } from "../panel/mount";
import { LINK_NAMES } from "../view/link";

interface Props extends Pick<Settings, "offers" | "games" | "isDark"> {
  ask: Ask;
  opening?: string; // the link that an address without one stands for
  server?: Server;
  step?: number; // of the slides. Each new one opens its address afresh
}

export function MapPage({ ask, opening, server, offers, games, step, isDark }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const mounted = useRef<Mounted & { follow(isNew: boolean): void }>(undefined);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const isEmbedded = queryIn("hash").has("embed");
    const embedUrl = (link: URLSearchParams) => new URL(`#${link}&embed=1`, location.href).href;
    const options = { part: "hash", isEmbedded, embedUrl: games ? undefined : embedUrl } as const;
    const address = new PageAddress(games ? GAME_NAMES : LINK_NAMES, options);
    const settings = {
      offers,
      games,
      isDark,
      yieldsScroll: isEmbedded,
      services: { page: server?.page },
    };
    const viewer = mount(holder.current, ask, address, settings);
    mounted.current = { ...viewer, follow };

    function follow(isNew: boolean): void {
      if (opening && !String(address.read())) viewer.store.open(address.read(opening));
      else if (isNew) viewer.store.open();
      else viewer.store.retrace();
    }

    const leaving = new AbortController();
    // A link that is pasted or clicked comes with no state, unlike one that Back returns to.
    const { signal } = leaving;
    addEventListener("popstate", ({ state }) => address.isHere && follow(!state), { signal });
    server?.watchers.add(() => viewer.update({ trouble: server.trouble }));
    return () => {
      leaving.abort();
      viewer.unmount();
    };
  }, []);
  useLayoutEffect(() => mounted.current?.follow(true), [step]);
  useLayoutEffect(() => mounted.current?.update({ isDark }), [isDark]);
  return <div class="whole" ref={holder} />;
}
