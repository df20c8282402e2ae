// The slides in the app. `app/layout/slides.py` is the other end.
//
// The list is read here. Python follows the address, and is sent a message only to end a show.

import { useLayoutEffect, useState } from "preact/hooks";
import { readShow, readSlides } from "../slides/parsing";
import { latestList, SlideBar, SlidesPage } from "../slides/Slides";
import { pageAddress, queryIn } from "./address";
import type { Host } from "./streamlit";

export interface SlidesData {
  tour: string; // the list that an empty one stands for
  pages: string[];
  longestAddress: number;
  query: Record<string, string>; // whenever Streamlit rewrites the address, the list is put back
  /** `isDue` until the step's page has been opened. Without a show, this is the slides' own page. */
  show: { list: string; step: string; isDue: boolean } | null;
}

const TOO_LONG = "unlinked"; // stands in an address for the latest list
const LOST = "These slides were too long for an address. Paste them in again.";

export function Slides({ tour, pages, longestAddress, query, show, tell }: SlidesData & Host) {
  const inAddress = queryIn("search").get("slides");
  const linked = inAddress === TOO_LONG ? null : inAddress;
  const [typed, setTyped] = useState(() => latestList(linked));
  const latest = show ? latestList(linked) : typed;
  const [address] = useState(() => pageAddress(["slides"], "search"));
  const fits = (parts: URLSearchParams) => String(parts).length < longestAddress;
  const textOf = (list: string) => (list === TOO_LONG ? latest : list || tour);

  /** Go to a slide as Back would. `st.switch_page` would leave its query behind on the old page. */
  function open(list: string, step: number, how: "pushState" | "replaceState" = "pushState"): void {
    const { page, query } = readSlides(textOf(list), pages, location.href)[step - 1];
    for (const [name, value] of queryIn("search")) {
      if (/^(large|embed.*)$/.test(name)) query.append(name, value);
    }
    query.set("step", String(step));
    if (list) query.set("slides", list);
    if (!fits(query)) query.set("slides", TOO_LONG);
    history[how]({}, "", `./${page}?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  const { slides, problem } = show ? readShow(textOf(show.list), show.step, pages) : {};
  const step = Number(show?.step);
  const latestStep = () => Number(queryIn("search").get("step") ?? step); // Python may lag behind
  const [bookmark, isPlaying] = [new URLSearchParams(typed && { slides: typed }), "step" in query];

  useLayoutEffect(
    () => document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0),
    [show?.step],
  );
  useLayoutEffect(() => {
    if (show && problem) tell({ problem: textOf(show.list) ? problem : LOST });
    else if (show?.isDue && step === latestStep()) open(show.list, step, "replaceState");
    if (!show && !isPlaying)
      address.write("same", fits(bookmark) ? bookmark : new URLSearchParams());
  });

  if (show) {
    const turn = (by: number) =>
      slides?.[latestStep() + by - 1] && open(show.list, latestStep() + by);
    return slides && <SlideBar slides={slides} step={step} onTurn={turn} onEnd={() => tell({})} />;
  }
  let remark: string | undefined;
  if (isPlaying) remark = "Slides are playing. End them to bookmark this list.";
  else if (!fits(bookmark))
    remark = "This list is too long for an address, so a reload will end its show.";
  return (
    <SlidesPage
      list={typed}
      tour={readSlides(tour, pages)}
      example={new URL("./?model=abc", location.href).href}
      remark={remark}
      onInput={setTyped}
      onPlay={(text) => open(text || " ", 1)} // nothing at all would play the tour
      onTour={(step) => open("", step)}
    />
  );
}
