// The slides as a Streamlit component. `app/layout/slides.py` is the other end.
//
// The list is read here. Python follows the address, and is sent a message only to end a show.

import type { ComponentChildren } from "preact";
import { readSlides, readStep, type Slide } from "../slides/parsing";
import { SlideBar } from "../slides/SlideBar";
import { latestList, SlidesPage } from "../slides/SlidesPage";
import { Refusal, refusalOf } from "../text/refusal";
import { PageAddress, queryIn } from "./address";
import { type Component, drawAlone, send } from "./component";
import { navigate } from "./history";

export interface SlidesMessage {
  tour: string; // the list that an empty one stands for
  pages: string[];
  longestAddress: number;
  query: Record<string, string>; // whenever Streamlit rewrites the address, the list is put back
  /** `isDue` until the step's page has been opened. Without a show, this is the slides' own page. */
  show: { list: string; step: string; isDue: boolean } | null;
}

type Host = Component<SlidesMessage>;

const TOO_LONG = "unlinked"; // stands in an address for the list that is `held` here

let held: string | undefined;
let shown: number | undefined;

function read({ data }: Host, list: string): Slide[] {
  const text = list === TOO_LONG ? held : list || data.tour;
  if (text) return readSlides(text, data.pages, location.href);
  throw new Refusal("These slides were too long for an address. Paste them in again.");
}

function open(host: Host, list: string, step: number, isNewEntry = true): void {
  const { page, query } = read(host, list)[step - 1];
  for (const [name, value] of queryIn("search")) {
    if (/^(large|embed.*)$/.test(name)) query.append(name, value);
  }
  query.set("step", String(step));
  if (list) query.set("slides", list);
  if (list !== TOO_LONG && String(query).length >= host.data.longestAddress) {
    held = list;
    query.set("slides", TOO_LONG);
  }
  navigate(new URL(`./${page}?${query}`, location.href), isNewEntry);
}

function bar(host: Host, show: NonNullable<SlidesMessage["show"]>): ComponentChildren {
  const slides = read(host, show.list);
  const step = readStep(show.step, slides);
  const latestStep = () => Number(queryIn("search").get("step") ?? step); // Python may lag behind
  if (step !== shown) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  shown = step;
  if (show.isDue && step === latestStep()) open(host, show.list, step, false);

  function turn(by: number): void {
    const to = latestStep() + by;
    if (host.parentElement.isConnected && slides[to - 1]) open(host, show.list, to);
  }
  return <SlideBar slides={slides} step={step} onTurn={turn} onEnd={() => send(host, {})} />;
}

function ownPage(host: Host, address: PageAddress, list: string): ComponentChildren {
  const isPlaying = "step" in host.data.query;
  const fits = String(new URLSearchParams({ list })).length < host.data.longestAddress;
  let remark = "This page's address holds the list, so bookmark it.";
  if (isPlaying) remark = "Slides are playing. End them to bookmark this list.";
  else if (!fits) remark = "This list is too long for an address, so a reload will end its show.";
  if (!isPlaying) address.write("same", new URLSearchParams(list && fits ? { slides: list } : {}));
  return (
    <SlidesPage
      list={list}
      tour={read(host, "")}
      example={new URL("./?model=abc", location.href).href}
      remark={remark}
      onInput={(text) => drawAlone(host, ownPage(host, address, text))}
      onPlay={(text) => open(host, text || " ", 1)} // nothing at all would play the tour
      onTour={(step) => open(host, "", step)}
    />
  );
}

export function showSlides(host: Host): () => void {
  const { parentElement, data } = host;
  const address = new PageAddress(["slides"], { part: "search" });
  try {
    const linked = queryIn("search").get("slides");
    const list = latestList(linked === TOO_LONG ? null : linked);
    drawAlone(host, data.show ? bar(host, data.show) : ownPage(host, address, list));
  } catch (error) {
    send(host, { problem: refusalOf(error) });
  }
  return () => {
    if (!parentElement.isConnected) drawAlone(host, null);
  };
}
