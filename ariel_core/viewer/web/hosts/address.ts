// The viewer's part of the page's own address.

import { useAbortable } from "../panel/hooks";
import { type HostSettings, useStore } from "../panel/Viewer";
import { only } from "../view/link-parts";
import { currentUrl, type HistoryEntry, write } from "./history";

export const SLIDE_SHOW_NAMES = ["step", "slides", "large"]; // no part of a view

/** The app keeps a view after the `?`, and a plain page after the `#`. */
type Part = "search" | "hash";

export const queryIn = (part: Part) => new URLSearchParams(currentUrl()[part].slice(1));

const currentPage = (): string => String([location.pathname, queryIn("hash").get("page")]);

/** An address in which only these `names` are written. Without any, it stands for `opening`. */
export function pageAddress(names: readonly string[], part: Part, opening = "") {
  const page = currentPage();
  const isHere = () => currentPage() === page; // and not on another page of the same app or site

  function urlWith(query: URLSearchParams, without: readonly string[] = []): string {
    const dropped = [...names, ...without, ...query.keys()];
    const others = [...queryIn(part)].filter(([name]) => !dropped.includes(name));
    const url = currentUrl();
    url[part] = String(new URLSearchParams([...query, ...others]));
    return url.href;
  }

  return {
    isHere,
    read: () => new URLSearchParams(String(only(queryIn(part), names)) || opening),
    write(entry: HistoryEntry, query: URLSearchParams): void {
      // An iframe shares its history with the page around it, and must leave Back to that page.
      if (isHere()) write(queryIn("hash").has("embed") ? "same" : entry, urlWith(query));
    },
    url: (query: URLSearchParams) => urlWith(query, [...SLIDE_SHOW_NAMES, "embed"]),
    embedUrl: (query: URLSearchParams) =>
      new URL(`${part === "search" ? "ariel/map" : ""}#${query}&embed=1`, location.href).href,
  };
}

/** A store that keeps its view in the page's address, and follows Back and Forward. */
export function usePageStore(settings: HostSettings, part: Part, opening?: string) {
  const store = useStore(settings, (names) => pageAddress(names, part, opening));
  useAbortable([], (signal) => {
    // A link that is pasted or clicked comes with no state, unlike one that Back returns to.
    const follow = ({ state }: PopStateEvent) => (state ? store.retrace() : store.open());
    addEventListener("popstate", (event) => store.address.isHere?.() && follow(event), { signal });
  });
  return store;
}
